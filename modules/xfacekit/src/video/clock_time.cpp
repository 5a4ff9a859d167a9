// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/clock_time.hpp"

#include "../platform.hpp"

#include <opencv2/core.hpp>

#include <ctime>
#include <regex>

namespace xfacekit {
namespace {

constexpr int kSecondsADay = 24 * 60 * 60;

/// The days from 1970 to a date of the Gregorian calendar. The C library of Windows knows only 1970 to 3000.
int daysSince1970(int year, int month, int day)
{
    // Years start in March here, so that a leap day comes last. A whole cycle of 400 keeps them positive.
    const int years = year + 400 - (month <= 2 ? 1 : 0);
    const int daysToMonth = (153 * ((month + 9) % 12) + 2) / 5;
    constexpr int kDaysTo1970 = 865565;
    return 365 * years + years / 4 - years / 100 + years / 400 + daysToMonth + day - 1 - kDaysTo1970;
}

std::tm fieldsOf(const ClockTime& time)
{
    int year = 1971 + cvFloor(time.day / 365.2425);
    while (daysSince1970(year, 1, 1) > time.day)
        --year;
    int month = 12;
    while (daysSince1970(year, month, 1) > time.day)
        --month;
    std::tm fields = {};
    fields.tm_year = year - 1900;
    fields.tm_mon = month - 1;
    fields.tm_mday = time.day - daysSince1970(year, month, 1) + 1;
    fields.tm_hour = time.second / 3600;
    fields.tm_min = time.second / 60 % 60;
    fields.tm_sec = time.second % 60;
    return fields;
}

/// Such as +0100. MinGW's strftime() gives the zone's name for %z.
std::string formatOffset(const std::tm& local, std::time_t seconds)
{
    const std::time_t days = daysSince1970(local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
    const int second = local.tm_hour * 3600 + local.tm_min * 60 + local.tm_sec;
    const auto minutes = static_cast<int>((days * kSecondsADay + second - seconds) / 60);
    return cv::format("%c%02d%02d", minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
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
    ClockTime time{daysSince1970(number(1), number(2), number(3)),
                   number(4) * 3600 + number(5) * 60 + number(6), std::nullopt};
    if (fieldsOf(time).tm_mon != number(2) - 1 || time.second >= kSecondsADay)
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
    const std::tm fields = fieldsOf(*this);
    return cv::format("%04d-%02d-%02d", fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday);
}

std::string ClockTime::timeOfDay() const
{
    const std::tm fields = fieldsOf(*this);
    return cv::format("%02d:%02d:%02d", fields.tm_hour, fields.tm_min, fields.tm_sec);
}

std::string formatLocalTime(double secondsSince1970, const char* form)
{
    const auto whole = static_cast<std::time_t>(secondsSince1970);
    const std::tm fields = platform::localFields(whole);
    std::string known = form;
    if (const size_t zone = known.find("%z"); zone != std::string::npos)
        known.replace(zone, 2, formatOffset(fields, whole));
    char text[64];
    return {text, std::strftime(text, sizeof text, known.c_str(), &fields)};
}

} // namespace xfacekit
