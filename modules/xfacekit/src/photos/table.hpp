// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_TABLE_HPP
#define XFACEKIT_TABLE_HPP

#include <string>
#include <string_view>
#include <vector>

namespace xfacekit {

struct TableRow
{
    int line = 0;
    std::vector<std::string> cells; ///< Unquoted and trimmed, without empty cells at the end
    bool quoteLeftOpen = false;
};

/// Splits CSV text into rows, one a line. Leaves out empty rows.
std::vector<TableRow> splitTable(std::string_view text, char delimiter);

} // namespace xfacekit

#endif
