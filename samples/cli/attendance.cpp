// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/attendance.hpp"

#include "console.hpp"
#include "output_file.hpp"
#include "verbs.hpp"
#include "xfacekit/model_file.hpp"

#include <opencv2/xface/detail/files.hpp>

#include <iostream>

namespace cli {
namespace {

struct AttendanceOptions
{
    std::string model;
    std::string network;
    std::vector<std::string> logs;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::string output;
    bool force = false;
};

std::optional<xfacekit::ClockTime> toDay(const std::optional<std::string>& date)
{
    return date ? std::optional(xfacekit::ClockTime::require(*date)) : std::nullopt;
}

ExitCode attendance(const AttendanceOptions& options)
{
    const xfacekit::Attendance sheet = xfacekit::takeAttendance(
        xfacekit::listPeople(*xfacekit::readModelFile(options.model, options.network)), options.logs,
        {toDay(options.from), toDay(options.to)});
    reportSkipped(sheet.skipped);
    const std::string csv = xfacekit::formatAttendance(sheet.rows);
    if (options.output.empty())
        std::cout << csv;
    else
    {
        refuseToOverwrite(options.output, options.logs);
        refuseToOverwrite(options.output, {options.model});
        cv::face::detail::writePrivateFile(options.output, csv, options.force);
    }
    return sheet.skipped.empty() ? kSuccess : kUnreadPhotos;
}

} // namespace

void declareAttendance(CLI::App& app)
{
    auto [verb, options] =
        addVerb(app, "attendance", "List each person's first and last time for each day, and who was absent",
                attendance);
    verb.add_option("MODEL", options.model, "The model file, which says who is expected")->required();
    verb.add_option("LOG", options.logs, "Files that watch --log has written")->required();
    declareMovedNetwork(verb, options.network);
    verb.add_option("--from", options.from, "The first day, such as 2025-03-31")->type_name("DATE");
    verb.add_option("--to", options.to, "The last day")->type_name("DATE");
    verb.add_option("-o,--output", options.output, "Write the CSV to this file, in place of printing it")
        ->type_name("FILE");
    verb.add_flag("-f,--force", options.force, "Replace the file if it exists");
}

} // namespace cli
