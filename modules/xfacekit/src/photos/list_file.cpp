// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "files.hpp"
#include "list_cells.hpp"
#include "text.hpp"
#include "xfacekit/photo_list.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <filesystem>
#include <map>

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
    bool titled = false; ///< A header says which is the label and which the name
};

struct Entry
{
    int line = 0;
    std::string id;   ///< The label's cell, which need not be a number
    NamedPhoto photo; ///< Its name is empty until some row of this label gives one

    /// The same for 7, 07 and 7.0.
    std::string key() const { return photo.label ? std::to_string(*photo.label) : id; }
};

bool namesPhoto(const TableRow& row)
{
    return std::ranges::any_of(row.cells, hasPhotoEnding);
}

bool isComment(const TableRow& row)
{
    return row.cells[0].starts_with('#');
}

/// A quote that is left open runs on to the next one, and would swallow the rows between them.
void checkQuotes(const TableRow& row, char delimiter)
{
    const auto holdsRows = [&](const std::string& cell) {
        const size_t lineBreak = cell.find_first_of("\r\n");
        if (lineBreak == std::string::npos)
            return false;
        const std::vector<TableRow> rows = splitTable(cell.substr(lineBreak), delimiter);
        return std::ranges::any_of(
            rows, [](const TableRow& inner) { return inner.cells.size() > 1 && namesPhoto(inner); });
    };
    if (row.quoteLeftOpen || std::ranges::any_of(row.cells, holdsRows))
        refuseLine(row.line, "a quote is not closed at the end of its cell");
}

/// Takes "Employee ID" and "employee_id" for "employeeid".
std::vector<std::string> titlesOf(const TableRow& header)
{
    std::vector<std::string> titles;
    for (const std::string& cell : header.cells)
    {
        std::string& title = titles.emplace_back(lowerAscii(cell));
        std::erase_if(title, [](char c) { return c == ' ' || c == '_' || c == '#'; });
    }
    return titles;
}

size_t findTitle(const std::vector<std::string>& titles, std::initializer_list<const char*> words)
{
    for (const char* word : words)
        if (const auto found = std::ranges::find(titles, word); found != titles.end())
            return found - titles.begin();
    return kNoColumn;
}

/// Returns nothing unless the row has known titles. In `path;label;other`, the other column is the name.
std::optional<Columns> findColumns(const TableRow& header)
{
    const std::vector<std::string> titles = titlesOf(header);
    const size_t path = findTitle(titles, {"path", "file", "filename", "image", "photo"});
    const size_t label = findTitle(
        titles, {"label", "personid", "employeeid", "staffid", "studentid", "memberid", "userid", "id"});
    const size_t name = findTitle(titles, {"name", "fullname", "person"});
    if (path == kNoColumn || (label == kNoColumn && name == kNoColumn))
        return std::nullopt;
    const bool usualOrder = header.cells.size() <= 3 && path == 0 && name != 1;
    return usualOrder ? Columns{0, 1, 2, 3, label == 1 && name == 2}
                      : Columns{path, label, name, header.cells.size(), true};
}

Entry parseRow(const TableRow& row, const Columns& columns, const std::filesystem::path& folder)
{
    if (row.cells.size() > columns.count)
        refuseLine(row.line, "more than " + std::to_string(columns.count) +
                                 " cells; put quotes around a path or name that holds the delimiter");
    std::string path = cellAt(row, columns.path);
    std::ranges::replace(path, '\\', '/');
    const std::string id = textAt(row, columns.label);
    const std::string name = textAt(row, columns.name);
    if (!id.empty() && !name.empty() && !columns.titled && id.find_first_of(kDigits) == std::string::npos)
        refuseLine(row.line,
                   "either \"" + id + "\" or \"" + name +
                       "\" may be the name; put quotes around a name that holds the delimiter, or give "
                       "the columns the titles path, id and name");
    return {row.line, id, {(folder / utf8Path(path)).string(), name, parseLabel(id, row.line)}};
}

/// As in OpenCV's samples, a name on any one row names its label. Labels and names must pair one to one.
void nameLabels(std::vector<Entry>& entries)
{
    std::map<std::string, std::string> names;
    for (const Entry& entry : entries)
        if (!entry.id.empty() && !entry.photo.name.empty() &&
            names.emplace(entry.key(), entry.photo.name).first->second != entry.photo.name)
            refuseLine(entry.line, "label " + entry.key() + " is both \"" + names[entry.key()] + "\" and \"" +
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
            refuseLine(entry.line, "\"" + photo.name + "\" has both label " + keys[photo.name] +
                                       " and label " + key + "; give two people two names");
    }
}

std::vector<NamedPhoto> groupByPerson(std::vector<Entry> entries)
{
    std::map<std::string, int> firstLines;
    for (Entry& entry : entries)
        entry.line = firstLines.emplace(entry.photo.name, entry.line).first->second;
    std::ranges::stable_sort(entries, [](const Entry& a, const Entry& b) { return a.line < b.line; });
    std::vector<NamedPhoto> photos(entries.size());
    std::ranges::transform(entries, photos.begin(), [](Entry& entry) { return std::move(entry.photo); });
    return photos;
}

} // namespace

PhotoList parsePhotoList(const std::string& text, const std::string& folder)
{
    requireUtf8(text);
    const DelimitedTable table = parseTable(text, namesPhoto);
    const std::vector<TableRow>& rows = table.rows;
    for (const TableRow& row : rows)
        checkQuotes(row, table.delimiter);

    const auto first = std::ranges::find_if(rows, [](const TableRow& row) {
        return !isComment(row) && (namesPhoto(row) || parseLabel(cellAt(row, 1), row.line));
    });
    // A comment may stand between the header and the rows.
    const auto above = std::make_reverse_iterator(first);
    const auto titled = std::find_if(above, rows.rend(), findColumns);
    const auto header = titled != rows.rend() ? titled : above;
    const bool hasHeader = header != rows.rend();
    const Columns columns = hasHeader ? findColumns(*header).value_or(Columns()) : Columns();

    PhotoList list;
    std::vector<Entry> entries;
    for (auto row = first; row != rows.end(); ++row)
    {
        if (isComment(*row) || (hasHeader && row->cells == header->cells))
            continue;
        Entry entry = parseRow(*row, columns, utf8Path(folder));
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
