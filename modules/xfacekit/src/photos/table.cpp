// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "table.hpp"

#include "text.hpp"

#include <csv.h>
#include <opencv2/core.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace xfacekit {
namespace {

constexpr size_t kDelimiterSampleBytes = 1 << 20;

/// What libcsv's callbacks fill.
struct RowCollector
{
    std::vector<TableRow> rows;
    TableRow current; ///< Its line is 0 between rows

    static void addCell(void* bytes, size_t size, void* self)
    {
        static_cast<RowCollector*>(self)->current.cells.push_back(trimmed({static_cast<char*>(bytes), size}));
    }

    static void endRow(int, void* self)
    {
        auto* collector = static_cast<RowCollector*>(self);
        TableRow row = std::exchange(collector->current, {});
        while (!row.cells.empty() && row.cells.back().empty())
            row.cells.pop_back();
        if (!row.cells.empty())
            collector->rows.push_back(std::move(row));
    }
};

} // namespace

std::vector<TableRow> splitTable(std::string_view text, char delimiter)
{
    csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, delimiter);
    csv_set_blk_size(&parser, 1 << 16);

    // libcsv does not count lines, so it gets one at a time.
    RowCollector collector;
    for (int line = 1; !text.empty(); ++line)
    {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const size_t length = std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size());
        if (collector.current.line == 0)
            collector.current.line = line;
        if (csv_parse(&parser, text.data(), length, RowCollector::addCell, RowCollector::endRow,
                      &collector) != length)
            CV_Error(cv::Error::StsNoMem, csv_strerror(csv_error(&parser)));
        text.remove_prefix(length);
    }

    const auto finish = [&](unsigned char options) {
        csv_set_opts(&parser, options);
        return csv_fini(&parser, RowCollector::addCell, RowCollector::endRow, &collector) == 0;
    };
    if (!finish(CSV_STRICT | CSV_STRICT_FINI))
    {
        collector.current.quoteLeftOpen = true;
        finish(0);
    }
    return std::move(collector.rows);
}

void requireUtf8(std::string_view text)
{
    if (!isUtf8(text))
        CV_Error(cv::Error::StsParseError, "the file must be UTF-8 text; save it as \"CSV UTF-8\"");
}

DelimitedTable parseTable(std::string_view text, const std::function<bool(const TableRow&)>& isTypical)
{
    if (const std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark))
        text.remove_prefix(mark.size());

    char best = ';';
    std::ptrdiff_t bestCount = 0;
    for (const char delimiter : {';', ',', '\t'})
    {
        const std::vector<TableRow> rows = splitTable(text.substr(0, kDelimiterSampleBytes), delimiter);
        const auto count = std::count_if(rows.begin(), rows.end(), [&](const TableRow& row) {
            return row.cells.size() > 1 && isTypical(row);
        });
        if (count > bestCount)
        {
            bestCount = count;
            best = delimiter;
        }
    }
    return {best, splitTable(text, best)};
}

} // namespace xfacekit
