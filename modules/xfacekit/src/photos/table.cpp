// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "table.hpp"

#include "text.hpp"

#include <algorithm>

namespace xfacekit {
namespace {

/// Moves the text of a quoted cell, whose opening quote is gone, from the line to the cell.
/// Returns false if the closing quote is missing.
bool takeQuoted(std::string_view& line, std::string& cell)
{
    for (size_t quote = line.find('"'); quote != std::string_view::npos; quote = line.find('"'))
    {
        cell += line.substr(0, quote);
        line.remove_prefix(quote + 1);
        if (line.substr(0, 1) != "\"")
            return true;
        cell += '"';
        line.remove_prefix(1);
    }
    return false;
}

TableRow splitRow(std::string_view line, char delimiter)
{
    TableRow row;
    while (!line.empty())
    {
        std::string cell;
        if (const size_t start = line.find_first_not_of(' ');
            start != std::string_view::npos && line[start] == '"')
        {
            line.remove_prefix(start + 1);
            row.quoteLeftOpen |= !takeQuoted(line, cell);
        }
        const size_t end = std::min(line.find(delimiter), line.size());
        row.cells.push_back(trimmed(cell.append(line.substr(0, end))));
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    while (!row.cells.empty() && row.cells.back().empty())
        row.cells.pop_back();
    return row;
}

} // namespace

std::vector<TableRow> splitTable(std::string_view text, char delimiter)
{
    std::vector<TableRow> rows;
    for (int line = 1; !text.empty(); ++line)
    {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        TableRow row = splitRow(text.substr(0, end), delimiter);
        row.line = line;
        if (!row.cells.empty())
            rows.push_back(std::move(row));
        text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    }
    return rows;
}

} // namespace xfacekit
