// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/clock_time.hpp"

#include <opencv2/core.hpp>

#include <ctime>
#include <regex>

namespace xfacekit {
namespace {

constexpr int kSecondsADay = 24 * 60 * 60;

std::tm fieldsOf(const ClockTime& time)
{
    const std::time_t seconds = static_cast<std::time_t>(time.day) * kSecondsADay + time.second;
    std::tm fields = {};
    gmtime_r(&seconds, &fields);
    return fields;
}

std::string formatFields(const std::tm& fields, const char* form)
{
    char text[64];
    return {text, std::strftime(text, sizeof text, form, &fields)};
}

} // namespace

std::optional<ClockTime> ClockTime::parse(const std::string& text)
{
    static const std::regex form(
        R"((\d{4})[-/](\d\d?)[-/](\d\d?))"
        R"((?:[T ](\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)? ?(Z|UTC|([+-])(\d\d):?(\d\d)?)?)?)");
    std::smatch parts;
    if (text.size() > 40 || !std::regex_match(text, parts, form))
        return std::nullopt;
    const auto number = [&](int part) { return parts[part].matched ? std::stoi(parts[part]) : 0; };
    std::tm fields = {};
    fields.tm_year = number(1) - 1900;
    fields.tm_mon = number(2) - 1;
    fields.tm_mday = number(3);
    ClockTime time{static_cast<int>(timegm(&fields) / kSecondsADay),
                   number(4) * 3600 + number(5) * 60 + number(6), std::nullopt};
    if (fields.tm_mon != number(2) - 1 || time.second >= kSecondsADay)
        return std::nullopt;
    if (parts[7].matched)
        time.offset = (parts[8] == "-" ? -60 : 60) * (number(9) * 60 + number(10));
    return time;
}

ClockTime ClockTime::require(const std::string& text)
{
    const std::optional<ClockTime> time = parse(text);
    if (!time)
        CV_Error(cv::Error::StsBadArg,
                 '"' + text + "\" is not a date or a time of the form 2025-03-31 or 2025-03-31T08:30:00");
    return *time;
}

double ClockTime::secondsSince1970() const
{
    if (offset)
        return 1.0 * day * kSecondsADay + second - *offset;
    std::tm fields = fieldsOf(*this);
    fields.tm_isdst = -1;
    return static_cast<double>(std::mktime(&fields));
}

std::string ClockTime::date() const
{
    return formatFields(fieldsOf(*this), "%Y-%m-%d");
}

std::string ClockTime::timeOfDay() const
{
    return formatFields(fieldsOf(*this), "%H:%M:%S");
}

std::string formatLocalTime(double secondsSince1970, const char* form)
{
    const auto whole = static_cast<std::time_t>(secondsSince1970);
    std::tm fields = {};
    localtime_r(&whole, &fields);
    return formatFields(fields, form);
}

} // namespace xfacekit
