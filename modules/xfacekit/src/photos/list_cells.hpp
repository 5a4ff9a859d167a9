// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_LIST_CELLS_HPP
#define XFACEKIT_LIST_CELLS_HPP

#include "table.hpp"

#include <optional>

// The cells of a list file, as spreadsheets write them.

namespace xfacekit {

[[noreturn]] void refuseLine(int line, const std::string& cause);

/// Empty past the end of the row.
std::string cellAt(const TableRow& row, size_t column);

/// A label or a name. It is empty where a spreadsheet or a database says that it has no value.
std::string textAt(const TableRow& row, size_t column);

/// Reads a whole number, which may be written as 7.0, 7E+00 or 7,001. Returns nothing for other text.
/// Throws for -1, and for a number whose value is in doubt.
std::optional<int> parseLabel(const std::string& cell, int line);

} // namespace xfacekit

#endif
