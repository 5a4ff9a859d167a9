// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "files.hpp"
#include "table.hpp"
#include "text.hpp"
#include "xfacekit/photo_list.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <sstream>

namespace xfacekit {
namespace {

constexpr size_t kNoColumn = SIZE_MAX;
constexpr const char* kDigits = "0123456789";

struct Columns
{
    size_t path = 0;
    size_t label = 1;
    size_t name = 2;
    size_t count = 3;
    bool labelHasTitle = false;
};

struct Entry
{
    int line = 0;
    std::string id;   ///< The label's cell, which need not be a number
    NamedPhoto photo; ///< Its name is empty until some row of this label gives one

    /// The same for 7, 07 and 7.0.
    std::string key() const { return photo.label ? std::to_string(*photo.label) : id; }
};

[[noreturn]] void refuse(int line, const std::string& cause)
{
    CV_Error(cv::Error::StsParseError, "line " + std::to_string(line) + ": " + cause);
}

std::string cellAt(const TableRow& row, size_t column)
{
    return column < row.cells.size() ? row.cells[column] : std::string();
}

/// Reads a whole number, which a spreadsheet may have written as 7.0 or 7E+00.
std::optional<int> parseLabel(const std::string& cell, int line)
{
    std::istringstream text(cell);
    text.imbue(std::locale::classic());
    double label = 0;
    if (!(text >> label) || !text.eof() || label != std::trunc(label))
        return std::nullopt;
    if (label < INT_MIN || label > INT_MAX)
    {
        if (lowerAscii(cell).find("e+") != std::string::npos)
            refuse(line, "a spreadsheet has rounded the label " + cell + "; format that column as text");
        return std::nullopt;
    }
    if (label == -1)
        refuse(line, "the label -1 means \"unknown\"; use another number");
    return static_cast<int>(label);
}

bool namesPhoto(const TableRow& row)
{
    return std::any_of(row.cells.begin(), row.cells.end(), hasPhotoEnding);
}

bool isComment(const TableRow& row)
{
    return row.cells[0].rfind('#', 0) == 0;
}

/// Splits at the delimiter that sets a photo's path apart in the most rows.
std::vector<TableRow> splitList(std::string_view text)
{
    std::vector<TableRow> best;
    std::ptrdiff_t bestCount = -1;
    for (const char delimiter : {';', ',', '\t'})
    {
        std::vector<TableRow> rows = splitTable(text, delimiter);
        const auto count = std::count_if(rows.begin(), rows.end(), [](const TableRow& row) {
            return row.cells.size() > 1 && namesPhoto(row);
        });
        if (count > bestCount)
        {
            bestCount = count;
            best = std::move(rows);
        }
    }
    return best;
}

size_t findTitle(const TableRow& header, std::initializer_list<const char*> words)
{
    for (const char* word : words)
        for (size_t column = 0; column < header.cells.size(); ++column)
            if (lowerAscii(header.cells[column]) == word)
                return column;
    return kNoColumn;
}

/// Follows the header's titles if they are known ones. Otherwise the columns stand in the usual order.
Columns findColumns(const TableRow& header)
{
    const Columns titled{findTitle(header, {"path", "file", "filename", "image", "photo"}),
                         findTitle(header, {"label", "id"}), findTitle(header, {"name", "person"}),
                         header.cells.size()};
    const bool known = titled.path != kNoColumn && (titled.label != kNoColumn || titled.name != kNoColumn);
    Columns columns =
        known && (titled.count > 3 || titled.path != 0 || titled.name == 1) ? titled : Columns();
    columns.labelHasTitle = columns.label == titled.label;
    return columns;
}

Entry parseRow(const TableRow& row, const Columns& columns, const std::filesystem::path& folder)
{
    if (row.quoteLeftOpen)
        refuse(row.line, "a quote is not closed");
    if (row.cells.size() > columns.count)
        refuse(row.line, "more than " + std::to_string(columns.count) +
                             " cells; put quotes around a path or name that holds the delimiter");
    std::string path = cellAt(row, columns.path);
    std::replace(path.begin(), path.end(), '\\', '/');
    const std::string id = normalName(cellAt(row, columns.label));
    const std::string name = normalName(cellAt(row, columns.name));
    if (!id.empty() && !name.empty() && !columns.labelHasTitle &&
        id.find_first_of(kDigits) == std::string::npos)
        refuse(row.line, "either \"" + id + "\" or \"" + name +
                             "\" may be the name; put quotes around a name that holds the delimiter, or give "
                             "the columns the titles path, id and name");
    return {row.line, id, {(folder / path).string(), name, parseLabel(id, row.line)}};
}

/// As in OpenCV's samples, a name on any one row names its label. Labels and names must pair one to one.
void nameLabels(std::vector<Entry>& entries)
{
    std::map<std::string, std::string> names;
    for (const Entry& entry : entries)
        if (!entry.id.empty() && !entry.photo.name.empty() &&
            names.emplace(entry.key(), entry.photo.name).first->second != entry.photo.name)
            refuse(entry.line, "label " + entry.key() + " is both \"" + names[entry.key()] + "\" and \"" +
                                   entry.photo.name + "\"");

    std::map<std::string, std::string> standIns;
    std::map<std::string, std::string> keys;
    for (Entry& entry : entries)
    {
        if (entry.id.empty())
            continue;
        const std::string key = entry.key();
        const auto given = names.find(key);
        const bool isPlainNumber = entry.id.find_first_not_of(kDigits) == std::string::npos;
        NamedPhoto& photo = entry.photo;
        photo.named = given != names.end() || !photo.label;
        photo.name = given != names.end()
                         ? given->second
                         : standIns.emplace(key, isPlainNumber ? entry.id : key).first->second;
        if (keys.emplace(photo.name, key).first->second != key)
            refuse(entry.line, "\"" + photo.name + "\" has both label " + keys[photo.name] + " and label " +
                                   key + "; give two people two names");
    }
}

std::vector<NamedPhoto> groupByPerson(std::vector<Entry> entries)
{
    std::map<std::string, int> firstLines;
    for (Entry& entry : entries)
        entry.line = firstLines.emplace(entry.photo.name, entry.line).first->second;
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.line < b.line; });
    std::vector<NamedPhoto> photos(entries.size());
    std::transform(entries.begin(), entries.end(), photos.begin(),
                   [](Entry& entry) { return std::move(entry.photo); });
    return photos;
}

} // namespace

PhotoList parsePhotoList(const std::string& text, const std::string& folder)
{
    if (!isUtf8(text))
        CV_Error(cv::Error::StsParseError, "a list of photos must be UTF-8 text; save it as \"CSV UTF-8\"");
    const std::string_view mark = "\xEF\xBB\xBF";
    const auto rows = splitList(std::string_view(text).substr(text.rfind(mark, 0) == 0 ? mark.size() : 0));

    const auto first = std::find_if(rows.begin(), rows.end(), [](const TableRow& row) {
        return !isComment(row) && (namesPhoto(row) || parseLabel(cellAt(row, 1), row.line));
    });
    const Columns columns = first == rows.begin() ? Columns() : findColumns(*(first - 1));

    PhotoList list;
    std::vector<Entry> entries;
    for (auto row = first; row != rows.end(); ++row)
    {
        if (isComment(*row) || (first != rows.begin() && row->cells == (first - 1)->cells))
            continue;
        Entry entry = parseRow(*row, columns, folder);
        const std::string line = "line " + std::to_string(row->line);
        if (cellAt(*row, columns.path).empty())
            list.skipped.push_back({line, "the row has no path"});
        else if (entry.photo.name.empty() && entry.id.empty())
            list.skipped.push_back({entry.photo.file, line + " gives it no label or name"});
        else
            entries.push_back(std::move(entry));
    }
    nameLabels(entries);
    list.photos = groupByPerson(std::move(entries));
    return list;
}

} // namespace xfacekit
