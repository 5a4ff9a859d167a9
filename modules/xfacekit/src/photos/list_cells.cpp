// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "list_cells.hpp"

#include "xfacekit/person.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>
#include <sstream>

namespace xfacekit {
namespace {

/// Turns 1,001 and 1.001 and 1 001 into 1001.
std::string withoutThousands(std::string cell, int line)
{
    static const std::regex kGrouped(R"([1-9]\d{0,2}([,. '])\d{3}(\1\d{3}){0,2})");
    std::smatch match;
    if (!std::regex_match(cell, match, kGrouped))
        return cell;
    if (cell.substr(match.position(1)) == ".000")
        refuseLine(line, "the label " + cell + " may have decimals or thousands; write it with digits alone");
    const char separator = *match[1].first;
    std::erase(cell, separator);
    return cell;
}

/// True for 2.02E+11, whose last digits are lost.
bool isRounded(const std::string& cell)
{
    static const std::regex kScientific(R"(\d[.,]?(\d{0,20})[eE]\+(\d{1,3}))");
    std::smatch match;
    return std::regex_match(cell, match, kScientific) && std::stoi(match[2]) > match.length(1);
}

} // namespace

void refuseLine(int line, const std::string& cause)
{
    CV_Error(cv::Error::StsParseError, "line " + std::to_string(line) + ": " + cause);
}

std::string cellAt(const TableRow& row, size_t column)
{
    return column < row.cells.size() ? row.cells[column] : std::string();
}

std::string textAt(const TableRow& row, size_t column)
{
    static const std::set<std::string> kNoValue = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!",
                                                   "N/A",  "n/a",   "NaN",     "NULL"};
    const std::string text = normalName(cellAt(row, column));
    return kNoValue.contains(text) ? std::string() : text;
}

std::optional<int> parseLabel(const std::string& cell, int line)
{
    if (isRounded(cell))
        refuseLine(line, "a spreadsheet has rounded the label " + cell + "; format that column as text");
    std::istringstream text(withoutThousands(cell, line));
    text.imbue(std::locale::classic());
    double label = 0;
    if (!(text >> label) || !text.eof() || label != std::trunc(label) || label < INT_MIN || label > INT_MAX)
        return std::nullopt;
    if (label == -1)
        refuseLine(line, "the label -1 means \"unknown\"; use another number");
    return static_cast<int>(label);
}

} // namespace xfacekit
