// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "visit_log.hpp"

#include "../photos/text.hpp"
#include "xfacekit/clock_time.hpp"
#include "xfacekit/result_table.hpp"
#include "xfacekit/user_text.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/xface/detail/files.hpp>

#include <algorithm>
#include <cfloat>
#include <filesystem>
#include <iomanip>
#include <sstream>

namespace xfacekit {
namespace {

constexpr std::string_view kLogHeader = "name,first_seen,last_seen,distance,source";
constexpr std::string_view kFolderColumn = ",folder";

void addFolderColumn(const std::string& file)
{
    std::ostringstream bytes;
    bytes << std::ifstream(utf8Path(file), std::ios::binary).rdbuf();
    std::string text = bytes.str();
    text.insert(text.find(kLogHeader) + kLogHeader.size(), kFolderColumn);
    cv::face::detail::AtomicFile widened(file, cv::face::detail::SaveMode::kKeepAccess);
    widened.write(text.data(), text.size());
    widened.commit();
}

/// What ends a last line that was cut short, as by a full disk.
std::string missingEnd(const std::string& file)
{
    std::ifstream log(utf8Path(file), std::ios::binary);
    if (log.seekg(-1, std::ios::end).get() == '\n')
        return "";
    std::string last;
    log.seekg(0);
    for (std::string line; std::getline(log, line);)
        last = line;
    return std::count(last.begin(), last.end(), '"') % 2 == 0 ? "\n" : "\"\n";
}

} // namespace

std::string csvCell(const std::string& text)
{
    std::string cell = asUtf8(printable(text));
    if (cell.find_first_of("=+-@") == 0)
        cell.insert(0, "'");
    if (cell.find_first_of(",;\"") == std::string::npos)
        return cell;
    std::ostringstream quoted;
    quoted << std::quoted(cell, '"', '"');
    return quoted.str();
}

std::string WatchedVisit::format(double seconds) const
{
    return clockTime ? formatLocalTime(seconds) : formatNumber(seconds, 2);
}

VisitLog::VisitLog(std::string file, bool withFolders) : file_(std::move(file)), withFolders_(withFolders)
{
    open();
}

void VisitLog::write(const WatchedVisit& seen)
{
    // A pipe or a terminal stays open.
    if (std::filesystem::is_regular_file(utf8Path(file_)) || !std::filesystem::exists(utf8Path(file_)))
        open();
    const Visit& visit = seen.visit;
    append(csvCell(visit.name.value_or("")) + ',' + seen.format(visit.firstSeen) + ',' +
           seen.format(visit.lastSeen) + ',' +
           (visit.distance < DBL_MAX ? formatNumber(visit.distance) : "") + ',' + csvCell(seen.source) +
           (withFolders_ ? ',' + csvCell(visit.folder) : "") + '\n');
}

void VisitLog::open()
{
    cv::face::detail::createPrivateFile(file_);
    std::string header;
    const bool begun = std::filesystem::is_regular_file(utf8Path(file_)) &&
                       std::getline(std::ifstream(utf8Path(file_)), header);
    if (begun && !header.contains(kLogHeader))
        CV_Error(cv::Error::StsBadArg, file_ + " exists, and is not a log of xface watch");
    if (header.contains(kFolderColumn))
        withFolders_ = true;
    else if (begun && withFolders_)
        addFolderColumn(file_);

    stream_ = std::ofstream(utf8Path(file_), std::ios::app | std::ios::binary);
    if (begun)
        append(missingEnd(file_));
    else
        append(std::string(kLogHeader).append(withFolders_ ? kFolderColumn : "") + '\n');
}

void VisitLog::append(const std::string& text)
{
    if (!(stream_ << text << std::flush))
        CV_Error(cv::Error::StsError,
                 "cannot write " + file_ + ": " + std::generic_category().message(errno));
}

} // namespace xfacekit
