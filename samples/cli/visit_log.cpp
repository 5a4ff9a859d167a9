// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "visit_log.hpp"

#include "console.hpp"
#include "xfacekit/result_table.hpp"

#include <ctime>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace cli {
namespace {

const std::string kHeader = "name,first_seen,last_seen,distance,source";

/// Quotes the text where CSV needs it, and keeps a spreadsheet from running it as a formula.
std::string cell(std::string text)
{
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, "'");
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return text;
    std::ostringstream quoted;
    quoted << std::quoted(text, '"', '"');
    return quoted.str();
}

/// A stream's address may hold a password before its host, or in its query.
std::string withoutSecrets(std::string address)
{
    const size_t scheme = address.find("://");
    if (scheme == std::string::npos)
        return address;
    const size_t host = scheme + 3;
    const size_t at = address.rfind('@');
    // After a question mark, an @ may end a password or lie inside one.
    if (at != std::string::npos && address.find('?', host) < at)
        return address.substr(0, host);
    if (at != std::string::npos && at >= host)
        address.erase(host, at + 1 - host);
    return address.substr(0, address.find('?', host));
}

bool endsInsideLine(const std::string& file)
{
    return std::ifstream(file, std::ios::binary).seekg(-1, std::ios::end).get() != '\n';
}

} // namespace

VisitLog::VisitLog(std::string file, std::string source, bool live)
    : file_(std::move(file)), source_(std::move(source)), live_(live)
{
    if (file_.empty())
        return;
    if (live_)
        source_ = withoutSecrets(source_);

    std::string firstLine;
    const bool begun =
        std::filesystem::is_regular_file(file_) && std::getline(std::ifstream(file_), firstLine);
    if (begun && firstLine.find(kHeader) == std::string::npos)
        CV_Error(cv::Error::StsBadArg, file_ + " exists, and is not a log of xface watch");
    csv_.open(file_, std::ios::app);
    append(!begun ? kHeader + '\n' : endsInsideLine(file_) ? "\n" : "");
}

void VisitLog::write(const xfacekit::Visit& visit)
{
    const std::string first = time(visit.firstSeen);
    const std::string last = time(visit.lastSeen);
    std::cout << first << " to " << last << (live_ ? ": " : " s: ")
              << printable(visit.name.value_or("unknown")) << std::endl;
    if (!file_.empty())
        append(cell(visit.name.value_or("")) + ',' + first + ',' + last + ',' +
               xfacekit::formatNumber(visit.distance) + ',' + cell(source_) + '\n');
}

std::string VisitLog::time(double seconds) const
{
    if (!live_)
        return xfacekit::formatNumber(seconds, 2);
    const auto whole = static_cast<std::time_t>(seconds);
    std::tm local = {};
    std::ostringstream text;
    text << std::put_time(localtime_r(&whole, &local), "%FT%T%z");
    return text.str();
}

void VisitLog::append(const std::string& line)
{
    if (!(csv_ << line << std::flush))
        CV_Error(cv::Error::StsError, "cannot write " + file_);
}

} // namespace cli
