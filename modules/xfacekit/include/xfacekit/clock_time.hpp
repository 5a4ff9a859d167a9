// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_CLOCK_TIME_HPP
#define XFACEKIT_CLOCK_TIME_HPP

#include <optional>
#include <string>

namespace xfacekit {

/// A date and a time of day as they were written.
struct ClockTime
{
    int day = 0;               ///< Since 1970
    int second = 0;            ///< Of that day
    std::optional<int> offset; ///< Seconds east of UTC, if they were given

    /// Reads 2025-03-31, with or without a time such as T08:30 or " 8:30:15.2", and a zone such as Z or +02:00.
    /// Returns nothing for anything else, such as 03/04/2025, which could be either of two days.
    static std::optional<ClockTime> parse(const std::string& text);

    /// As parse(), but throws, giving the form that is expected.
    static ClockTime require(const std::string& text);

    /// Without an offset, it is taken for this computer's local time.
    double secondsSince1970() const;

    std::string date() const;      ///< 2025-03-31
    std::string timeOfDay() const; ///< 08:30:15
};

/// This computer's local time, in the form of std::strftime(). The default gives 2025-03-31T08:30:15+0200.
std::string formatLocalTime(double secondsSince1970, const char* form = "%Y-%m-%dT%H:%M:%S%z");

} // namespace xfacekit

#endif
