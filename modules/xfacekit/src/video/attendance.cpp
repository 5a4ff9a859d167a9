// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/attendance.hpp"

#include "../photos/files.hpp"
#include "../photos/list_cells.hpp"
#include "../photos/text.hpp"
#include "visit_log.hpp"
#include "xfacekit/user_text.hpp"

#include <algorithm>
#include <map>
#include <regex>

namespace xfacekit {
namespace {

constexpr int kLastSecond = 24 * 60 * 60 - 1;
constexpr int kLongestVisitDays = 31;
constexpr int kLongestRangeDays = 3660;

struct Presence
{
    ClockTime first;
    ClockTime last;
    int visits = 0;
};

/// By day, then by name. Strangers have the empty name.
using Presences = std::map<int, std::map<std::string, Presence>>;

struct LogColumns
{
    size_t name = 0;
    size_t first = 0;
    size_t last = 0;
};

std::optional<LogColumns> columnsOf(const TableRow& row)
{
    std::map<std::string, size_t> columns;
    for (size_t i = 0; i < row.cells.size(); ++i)
    {
        std::string title = lowerAscii(row.cells[i]);
        std::ranges::replace(title, ' ', '_');
        columns.emplace(title, i);
    }
    if (columns.count("name") + columns.count("first_seen") + columns.count("last_seen") < 3)
        return std::nullopt;
    return LogColumns{columns["name"], columns["first_seen"], columns["last_seen"]};
}

/// Undoes csvCell()'s guard against formulas.
std::string loggedName(const std::string& cell)
{
    requireUtf8(cell);
    return normalName(cell.substr(cell.starts_with('\'') && cell.find_first_of("=+-@") == 1 ? 1 : 0));
}

ClockTime loggedTime(const std::string& cell)
{
    if (!cell.empty() && cell.find_first_not_of("0123456789.") == std::string::npos)
        CV_Error(cv::Error::StsBadArg,
                 cell + " is seconds into a recording, and no time of day; watch that with --start");
    const ClockTime time = ClockTime::require(cell);
    if (!cell.contains(':'))
        CV_Error(cv::Error::StsBadArg, cell + " lacks the time of day");
    return time;
}

/// By the instant, since a time of day comes twice when the clocks go back.
bool isEarlier(const ClockTime& a, const ClockTime& b)
{
    return a.secondsSince1970() < b.secondsSince1970();
}

/// A visit that lasts past midnight counts on both days.
void addVisit(Presences& presences, const std::string& name, const ClockTime& first, const ClockTime& last)
{
    if (last.day < first.day || last.day - first.day > kLongestVisitDays)
        CV_Error(cv::Error::StsBadArg, "a visit cannot last from " + first.date() + " to " + last.date());
    for (int day = first.day; day <= last.day; ++day)
    {
        const ClockTime from = day == first.day ? first : ClockTime{day, 0, last.offset};
        const ClockTime to = day == last.day ? last : ClockTime{day, kLastSecond, first.offset};
        Presence& presence = presences[day].try_emplace(name, Presence{from, to}).first->second;
        presence = {std::min(presence.first, from, isEarlier), std::max(presence.last, to, isEarlier),
                    presence.visits + 1};
    }
}

void checkQuotesAreClosed(const TableRow& row)
{
    static const std::regex kLaterLine(R"([\r\n].{0,300}\d{4}-\d\d-\d\dT)");
    const auto hidesLines = [](const std::string& cell) {
        return std::regex_search(cell.substr(0, 4096), kLaterLine);
    };
    if (row.quoteLeftOpen || std::ranges::any_of(row.cells, hidesLines))
        CV_Error(cv::Error::StsParseError, "a quote is not closed, and hides the lines after it");
}

std::vector<TableRow> rowsOfLog(const std::string& file)
{
    try
    {
        std::string text = readFile(file, kMaxTableMegabytes);
        requireUtf8(text.substr(0, text.find_first_of("\r\n")));
        std::ranges::replace(text, '\0', ' '); // A power cut can leave a run of them
        return parseTable(text, [](const TableRow&) { return true; }).rows;
    }
    catch (const cv::Exception& error)
    {
        CV_Error(error.code, file + ": " + error.err);
    }
}

void readLog(const std::string& file, Presences& presences, std::vector<SkippedFile>& skipped)
{
    std::optional<LogColumns> columns;
    bool anyRead = false;
    const size_t skippedBefore = skipped.size();
    const std::vector<TableRow> rows = rowsOfLog(file);
    for (const TableRow& row : rows)
    {
        // Logs that were joined have a header each.
        if (const std::optional<LogColumns> header = columnsOf(row); header || !columns)
        {
            columns = header;
            continue;
        }
        try
        {
            const ClockTime first = loggedTime(cellAt(row, columns->first));
            addVisit(presences, loggedName(cellAt(row, columns->name)), first,
                     loggedTime(cellAt(row, columns->last)));
            anyRead = true;
            checkQuotesAreClosed(row);
        }
        catch (const cv::Exception& error)
        {
            skipped.push_back({file, "line " + std::to_string(row.line) + ": " + error.err});
        }
    }
    if (!columns && !rows.empty())
        CV_Error(cv::Error::StsBadArg,
                 file + " is not a log of xface watch: it lacks the columns name, first_seen and last_seen");
    if (!anyRead && skipped.size() > skippedBefore)
        CV_Error(cv::Error::StsBadArg, file + ": " + skipped[skippedBefore].reason);
}

void limitToDays(Presences& presences, const DayRange& days)
{
    if (days.from && days.to)
    {
        if (days.to->day < days.from->day || days.to->day - days.from->day > kLongestRangeDays)
            CV_Error(cv::Error::StsBadArg, "the last day must follow the first, by ten years at most");
        for (int day = days.from->day; day <= days.to->day; ++day)
            presences.try_emplace(day);
    }
    if (days.from)
        presences.erase(presences.begin(), presences.lower_bound(days.from->day));
    if (days.to)
        presences.erase(presences.upper_bound(days.to->day), presences.end());
}

} // namespace

Attendance takeAttendance(const std::vector<Person>& people, const std::vector<std::string>& logs,
                          const DayRange& days)
{
    Attendance sheet;
    Presences presences;
    for (const std::string& log : logs)
        readLog(log, presences, sheet.skipped);
    limitToDays(presences, days);

    for (auto& [day, byName] : presences)
    {
        byName.erase("");
        for (const Person& person : people)
            byName.try_emplace(normalName(asUtf8(printable(person.name))));
        const std::string date = ClockTime{day, 0, std::nullopt}.date();
        for (const auto& [name, presence] : byName)
        {
            const bool present = presence.visits > 0;
            sheet.rows.push_back({date, name, present ? presence.first.timeOfDay() : "",
                                  present ? presence.last.timeOfDay() : "", presence.visits});
        }
    }
    return sheet;
}

std::string formatAttendance(const std::vector<AttendanceRow>& rows)
{
    std::string csv = "date,name,status,first_seen,last_seen,visits\n";
    for (const AttendanceRow& row : rows)
        csv += row.date + ',' + csvCell(row.name) + (row.visits > 0 ? ",present," : ",absent,") +
               row.firstSeen + ',' + row.lastSeen + ',' + std::to_string(row.visits) + '\n';
    return csv;
}

} // namespace xfacekit
