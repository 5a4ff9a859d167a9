// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_ATTENDANCE_HPP
#define XFACEKIT_ATTENDANCE_HPP

#include "xfacekit/clock_time.hpp"
#include "xfacekit/photo_list.hpp"

namespace xfacekit {

/// One person on one day. Dates and times are those of the clock at the door, as the log has them.
struct AttendanceRow
{
    std::string date;
    std::string name;
    std::string firstSeen; ///< Such as 08:30:15, or empty for somebody absent
    std::string lastSeen;
    int visits = 0;
};

struct Attendance
{
    std::vector<AttendanceRow> rows;  ///< By date, then by name
    std::vector<SkippedFile> skipped; ///< Each line of a log that could not be read
};

struct DayRange
{
    std::optional<ClockTime> from;
    std::optional<ClockTime> to;
};

/// Sums up logs of watch() for each day on which anybody was seen, or for every day of a range with both ends.
/// Somebody who is in the logs but not among `people` is listed only when present.
/// Throws if a file is no log, or if it has lines and none can be read.
Attendance takeAttendance(const std::vector<Person>& people, const std::vector<std::string>& logs,
                          const DayRange& days = {});

/// The sheet as CSV.
std::string formatAttendance(const std::vector<AttendanceRow>& rows);

} // namespace xfacekit

#endif
