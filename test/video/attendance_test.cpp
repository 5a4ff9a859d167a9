// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "kit/scenes.hpp"
#include "xfacekit/attendance.hpp"
#include "xfacekit/clock_time.hpp"

namespace {

using namespace scenes;
using namespace xfacekit;

TEST(ClockTime, KnowsTheCalendar)
{
    for (const auto& [date, day] : {std::pair("1970-01-01", 0),
                                    {"1969-12-31", -1},
                                    {"1900-03-01", -25508},
                                    {"2000-02-29", 11016},
                                    {"0001-01-01", -719162},
                                    {"9999-12-31", 2932896}})
        EXPECT_EQ(ClockTime::require(date).day, day) << date;
    for (int day = -30000; day < 60000; day += 7)
        ASSERT_EQ(ClockTime::require(ClockTime{day, 0, std::nullopt}.date()).day, day);
    for (const char* date :
         {"1900-02-29", "2025-04-31", "2025-13-01", "2025-00-10", "2025-01-00", "2025-03-99"})
        EXPECT_FALSE(ClockTime::parse(date)) << date;
    for (const double seconds : {1736000000.0, 1751000000.0})
        EXPECT_EQ(ClockTime::require(formatLocalTime(seconds)).secondsSince1970(), seconds);
}

class Sheet : public InScratchFolder
{
protected:
    /// The rows, and then why lines were skipped.
    static std::string of(const std::string& log, const DayRange& days = {})
    {
        const Attendance sheet = takeAttendance({{"Ann"}, {"Bo"}}, {writeBytes("seen.csv", log)}, days);
        std::string text = formatAttendance(sheet.rows);
        for (const SkippedFile& line : sheet.skipped)
            text += line.reason;
        return text.substr(text.find('\n') + 1);
    }

    const std::string header = "name,first_seen,last_seen,distance,source\n";
    const std::string ann = "Ann,2025-03-31T08:30:00+0200,2025-03-31T08:30:05+0200,12.5,0\n";
    const std::string monday = "2025-03-31,Ann,present,08:30:00,08:30:05,1\n2025-03-31,Bo,absent,,,0\n";
};

TEST_F(Sheet, HasEachPersonsFirstAndLastTimeInAnyOrderOfLines)
{
    EXPECT_EQ(
        of(header + "Ann,2025-03-31T17:00:00+0200,2025-03-31T17:00:09+0200\n" + header + ann +
           "Gone,2025-03-31T23:59:58+0200,2025-04-01T00:00:03+0200\n"
           ",2025-04-03T10:00:00+0200,2025-04-03T10:00:01+0200\n"),
        "2025-03-31,Ann,present,08:30:00,17:00:09,2\n2025-03-31,Bo,absent,,,0\n"
        "2025-03-31,Gone,present,23:59:58,23:59:59,1\n"
        "2025-04-01,Ann,absent,,,0\n2025-04-01,Bo,absent,,,0\n2025-04-01,Gone,present,00:00:00,00:00:03,1\n"
        "2025-04-03,Ann,absent,,,0\n2025-04-03,Bo,absent,,,0\n");
}

TEST_F(Sheet, KeepsTheOrderOfTheHourThatComesTwice)
{
    EXPECT_TRUE(contains(of(header + "Bo,2025-10-26T02:50:00+0200,2025-10-26T02:50:00+0200\n"
                                     "Bo,2025-10-26T02:10:00+0100,2025-10-26T02:10:00+0100\n"),
                         "Bo,present,02:50:00,02:10:00,2"));
}

TEST_F(Sheet, HasEveryDayOfARangeAndNoOther)
{
    EXPECT_EQ(of(header + ann + "Bo,2025-04-01T00:00:00Z,2025-04-01T00:00:01Z\n",
                 {ClockTime::parse("2025-03-30"), ClockTime::parse("2025-03-31")}),
              "2025-03-30,Ann,absent,,,0\n2025-03-30,Bo,absent,,,0\n" + monday);
    EXPECT_EQ(of(header), "");
    EXPECT_EQ(of(""), "");
}

TEST_F(Sheet, ReadsALogThatASpreadsheetHasSaved)
{
    EXPECT_EQ(of("\xEF\xBB\xBFThe door\r\n\r\nLast Seen;Name;First Seen\r\n"
                 "2025-03-31 8:30:05;\" Ann\";2025/03/31 08:30\r\n"),
              monday);
}

TEST_F(Sheet, LosesOnlyTheLinesThatAreDamaged)
{
    EXPECT_EQ(of(header + std::string(40, '\0') + '\n' + ann.substr(0, ann.size() - 1) + "caf\xE9.mkv\n"),
              monday);
    EXPECT_TRUE(
        contains(of(header + ann + "Zo\xEB" + ann.substr(3)), monday + "line 3: the file must be UTF-8"));
    const std::string cut = ann.substr(0, ann.size() - 2) + "\"door, fr\n";
    for (const std::string& rest : {ann, ann + cut + ann})
        EXPECT_TRUE(contains(of(header + cut + rest), "line 2: a quote is not closed"));
}

TEST_F(Sheet, ReportsTheLinesThatItCannotRead)
{
    EXPECT_TRUE(
        contains(of(header + "Bo,2025-03-31T08:1\n" + ann), monday + "line 2: \"2025-03-31T08:1\" is not"));
    for (const std::string time :
         {"03/04/2025 08:30", "2025-02-30T08:30", "2025-03-31T24:00", "2025-03-31", "1.50"})
    {
        const std::string error = errorOf([&] { of(header + "Bo," + time + ',' + time); });
        EXPECT_TRUE(contains(error, "seen.csv: line 2: "));
        EXPECT_TRUE(contains(error, time));
    }
}

} // namespace
