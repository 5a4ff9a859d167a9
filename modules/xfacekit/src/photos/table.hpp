// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_TABLE_HPP
#define XFACEKIT_TABLE_HPP

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace xfacekit {

struct TableRow
{
    int line = 0;                   ///< Where the row starts
    std::vector<std::string> cells; ///< Unquoted and trimmed, without empty cells at the end
    bool quoteLeftOpen = false;
};

/// Splits CSV text into rows. A quoted cell may hold line breaks. Leaves out empty rows.
std::vector<TableRow> splitTable(std::string_view text, char delimiter);

struct DelimitedTable
{
    char delimiter = ';';
    std::vector<TableRow> rows;
};

/// Splits text as a spreadsheet saves it, at the semicolon, comma or tab that gives the most typical rows of
/// several cells. Throws unless it is UTF-8.
DelimitedTable parseTable(std::string_view text, const std::function<bool(const TableRow&)>& isTypical);

/// The rows of a CSV file of up to 256 MB. Throws the reason, without the file's name.
std::vector<TableRow> readTable(const std::string& file);

constexpr int kMaxTableMegabytes = 256;

} // namespace xfacekit

#endif
