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
/// several cells.
DelimitedTable parseTable(std::string_view text, const std::function<bool(const TableRow&)>& isTypical);

/// Throws with the advice to save the file as UTF-8, and without its name.
void requireUtf8(std::string_view text);

constexpr int kMaxTableMegabytes = 256;

} // namespace xfacekit

#endif
