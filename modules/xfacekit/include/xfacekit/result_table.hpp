// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_RESULT_TABLE_HPP
#define XFACEKIT_RESULT_TABLE_HPP

#include "xfacekit/metrics.hpp"

#include <string>
#include <vector>

namespace xfacekit {

struct Table
{
    std::string title;
    std::string note; ///< What was measured, and how
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows; ///< A row may be shorter than the header
};

/// Writes a Markdown section whose columns also line up on a terminal.
std::string toMarkdown(const Table& table);

/// Writes an HTML section. All of the table's text stays text.
std::string toHtml(const Table& table);

/// Escapes text for an HTML or SVG element, or a quoted attribute. Bytes that cannot be shown become "?".
std::string escapeMarkup(const std::string& text);

/// Gives "93.5", or "n/a" for NaN.
std::string formatNumber(double value, int decimals = 1);

/// Gives "93.5 ± 1.1", or the mean alone if the deviation is NaN.
std::string formatSummary(const Summary& summary, int decimals = 1);

} // namespace xfacekit

#endif
