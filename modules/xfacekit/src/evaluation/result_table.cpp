// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/result_table.hpp"

#include "../photos/text.hpp"
#include "xfacekit/user_text.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

namespace xfacekit {
namespace {

using Row = std::vector<std::string>;

constexpr size_t kLineWidth = 110;

std::string wrapped(const std::string& text)
{
    std::istringstream words(text);
    std::string lines;
    std::string line;
    for (std::string word; words >> word;)
    {
        if (!line.empty() && line.size() + word.size() >= kLineWidth)
            lines += std::exchange(line, {}) + '\n';
        line += (line.empty() ? "" : " ") + word;
    }
    return lines + line;
}

std::string markdownRow(Row cells, const std::vector<size_t>& widths)
{
    cells.resize(widths.size());
    std::string line = "|";
    for (size_t i = 0; i < cells.size(); ++i)
        line += ' ' + cells[i] + std::string(widths[i] - decodeUtf8(cells[i]).size(), ' ') + " |";
    return line + '\n';
}

std::string htmlRow(const Row& cells, const char* tag)
{
    std::string line = "<tr>";
    for (const std::string& cell : cells)
        line += cv::format("<%s>%s</%s>", tag, escapeMarkup(cell).c_str(), tag);
    return line + "</tr>\n";
}

} // namespace

std::string toMarkdown(const Table& table)
{
    std::vector<size_t> widths;
    Row rule;
    for (size_t i = 0; i < table.header.size(); ++i)
    {
        size_t width = std::max<size_t>(decodeUtf8(table.header[i]).size(), 1);
        for (const Row& row : table.rows)
            width = std::max(width, i < row.size() ? decodeUtf8(row[i]).size() : 0);
        widths.push_back(width);
        rule.emplace_back(width, '-');
    }
    std::string text = "### " + table.title + "\n\n" + wrapped(table.note) + "\n\n";
    text += markdownRow(table.header, widths) + markdownRow(rule, widths);
    for (const Row& row : table.rows)
        text += markdownRow(row, widths);
    return text + '\n';
}

std::string toHtml(const Table& table)
{
    std::string html =
        "<h2>" + escapeMarkup(table.title) + "</h2>\n<p>" + escapeMarkup(table.note) + "</p>\n";
    if (table.rows.empty())
        return html;
    html += "<div class=\"wide\"><table>\n" + htmlRow(table.header, "th");
    for (const Row& row : table.rows)
        html += htmlRow(row, "td");
    return html + "</table></div>\n";
}

std::string escapeMarkup(const std::string& text)
{
    const bool utf8 = isUtf8(text);
    std::string escaped;
    for (const unsigned char c : text)
    {
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'')
            escaped += cv::format("&#%d;", c);
        else
            escaped += c < ' ' || (c > '~' && !utf8) ? '?' : static_cast<char>(c);
    }
    return escaped;
}

std::string formatNumber(double value, int decimals)
{
    return std::isnan(value) ? "n/a" : cv::format("%.*f", decimals, value);
}

std::string formatSummary(const Summary& summary, int decimals)
{
    const std::string mean = formatNumber(summary.mean, decimals);
    return std::isnan(summary.deviation) ? mean : mean + " ± " + formatNumber(summary.deviation, decimals);
}

} // namespace xfacekit
