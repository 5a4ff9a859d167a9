// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "block_histograms.hpp"

#include "common/scratch.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <set>

namespace cv::xface {
namespace {

/// A tapered block counts its own tile this many times as much as the overlap around it.
constexpr int kTileWeight = 3;

/// The level of a bin that holds its even share of a block. Soft counts are less noisy, and get finer steps.
constexpr float kEvenHardLevel = 5;
constexpr float kEvenSoftLevel = 6;

/// What is left of a mostly flat block is scaled up by no more than this.
constexpr int kMostGain = 4;

} // namespace

BlockHistograms::Axis::Axis(int length, int blockSize, int overlap, bool tapered)
{
    const int step = blockSize - overlap;
    const auto blockAt = [&](int tile) {
        return Range(std::max(0, tile - overlap / 2), std::min(length, tile - overlap / 2 + blockSize));
    };
    std::set<int> cuts;
    for (int tile = 0; tile < length; tile += step)
        cuts.insert({tile, blockAt(tile).start, blockAt(tile).end});
    edges.assign(cuts.begin(), cuts.end());

    shares.resize(edges.size() - 1);
    totals.resize(divUp(length, step));
    for (int block = 0; block < static_cast<int>(totals.size()); ++block)
    {
        const Range range = blockAt(block * step);
        for (size_t cell = 0; cell < shares.size(); ++cell)
        {
            if (edges[cell] < range.start || edges[cell] >= range.end)
                continue;
            const int weight = tapered && overlap > 0 && edges[cell] / step == block ? kTileWeight : 1;
            shares[cell].push_back({block, weight, edges[cell] == range.start, edges[cell + 1] == range.end});
            mostOpen = std::max(mostOpen, shares[cell].size());
            totals[block] += weight * (edges[cell + 1] - edges[cell]);
        }
    }
}

BlockHistograms::BlockHistograms(const face::NetworkParams& params, const PlaneLayout& layout)
    : layout_(layout), maps_(params.firstFilters), bins_(1 << params.secondFilters),
      codesPerPixel_(params.softCodes ? 2 : 1),
      rows_(layout.panel().height, params.blockSize.height, params.blockOverlap.height, !params.plainCounts),
      columns_(layout.panel().width, params.blockSize.width, params.blockOverlap.width, !params.plainCounts),
      space_(static_cast<int>(rows_.totals.size() * columns_.totals.size()), params.firstFilters * bins_,
             params.plainCounts ? FeatureSpace::Coding::Counts : FeatureSpace::Coding::CentredLevels)
{
    for (size_t cell = 0; cell < columns_.shares.size(); ++cell)
        cellStarts_.resize(columns_.edges[cell + 1], static_cast<int>(cell) * space_.blockLength());

    for (const int rowTotal : rows_.totals)
    {
        for (const int columnTotal : columns_.totals)
        {
            const int total =
                rowTotal * columnTotal * codesPerPixel_ * static_cast<int>(layout.panelStarts().size());
            if (total > std::numeric_limits<std::uint16_t>::max())
                CV_Error(
                    Error::StsOutOfRange,
                    format("blockSize is %dx%d, but the weights of a block's pixels may sum to 65535 at most",
                           params.blockSize.width, params.blockSize.height));
            totals_.push_back(total);
        }
    }
}

Mat BlockHistograms::centreWeights() const
{
    constexpr double kLossInCorners = 0.8;
    Mat_<float> weights(static_cast<int>(rows_.totals.size()), static_cast<int>(columns_.totals.size()));
    const auto across = static_cast<double>(weights.cols * layout_.panelStarts().size());
    for (int row = 0; row < weights.rows; ++row)
    {
        for (int column = 0; column < weights.cols; ++column)
        {
            const double x = (2 * column + 1) / across - 1;
            const double y = (2.0 * row + 1) / weights.rows - 1;
            weights(row, column) = static_cast<float>(1 - kLossInCorners * (x * x + y * y) / 2);
        }
    }
    return weights.reshape(1, 1);
}

void BlockHistograms::count(const Mat& codes, const Kernels& kernels, std::uint8_t* levels) const
{
    thread_local auto& memory = face::detail::newForThread<Scratch<std::uint16_t>>();
    thread_local auto& counterMemory = face::detail::newForThread<Scratch<std::uint32_t>>();
    const size_t blockLength = space_.blockLength();
    const size_t cellsLength = columns_.shares.size() * blockLength;
    const size_t blockRowLength = columns_.totals.size() * blockLength;
    // Few rows of blocks are open at once, so they take turns in memory that stays in the cache.
    std::uint16_t* cells = memory.get(cellsLength + rows_.mostOpen * blockRowLength);
    std::uint32_t* counters = counterMemory.get(cellsLength); // Zeros, as each use drains them

    for (size_t cell = 0; cell < rows_.shares.size(); ++cell)
    {
        for (int y = rows_.edges[cell]; y < rows_.edges[cell + 1]; ++y)
            for (const int start : layout_.panelStarts())
                for (int first = 0; first < codes.rows; first += maps_)
                    kernels.countCodes({codes.ptr(first, y * layout_.stride() + start),
                                        static_cast<std::ptrdiff_t>(codes.step)},
                                       maps_, bins_, cellStarts_.data(), layout_.panel().width, counters);
        kernels.drainCounts(counters, cells, static_cast<int>(cellsLength));
        for (const Share& row : rows_.shares[cell])
        {
            std::uint16_t* blocks = cells + cellsLength + row.block % rows_.mostOpen * blockRowLength;
            addToBlocks(cells, row, kernels, blocks);
            for (size_t column = 0; row.isLast && column < columns_.totals.size(); ++column)
            {
                const size_t block = row.block * columns_.totals.size() + column;
                quantize(blocks + column * blockLength, totals_[block], kernels,
                         levels + block * blockLength);
            }
        }
    }
}

void BlockHistograms::quantize(std::uint16_t* counts, int total, const Kernels& kernels,
                               std::uint8_t* levels) const
{
    auto whole = static_cast<float>(std::min(total, space_.highestLevel()));
    if (space_.isCentred())
    {
        const float even = codesPerPixel_ == 1 ? kEvenHardLevel : kEvenSoftLevel;
        whole = even * even * static_cast<float>(bins_);
        total = std::max(total - removeFlatPixels(counts, total), divUp(total, kMostGain));
    }
    kernels.quantizeCounts(counts, whole / static_cast<float>(total), space_.isCentred(),
                           space_.highestLevel(), levels, space_.blockLength());
}

int BlockHistograms::removeFlatPixels(std::uint16_t* counts, int total) const
{
    // A flat pixel has the highest code in every map, and as its second soft code the lowest. Chance gives such a
    // code twice its even share at most.
    const std::array<int, 2> flatCodes = {bins_ - 1, 0};
    int removed = 0;
    for (int i = 0; i < codesPerPixel_; ++i)
    {
        int flat = total;
        for (int map = 0; map < maps_; ++map)
            flat = std::min<int>(flat, counts[map * bins_ + flatCodes[i]]);
        flat = std::max(0, flat - 2 * total / bins_);
        for (int map = 0; map < maps_; ++map)
            counts[map * bins_ + flatCodes[i]] -= static_cast<std::uint16_t>(flat);
        removed += flat;
    }
    return removed;
}

void BlockHistograms::addToBlocks(const std::uint16_t* cells, const Share& row, const Kernels& kernels,
                                  std::uint16_t* blocks) const
{
    const size_t length = space_.blockLength();
    for (size_t cell = 0; cell < columns_.shares.size(); ++cell)
        for (const Share& column : columns_.shares[cell])
            kernels.addCounts(cells + cell * length, row.weight * column.weight,
                              !(row.isFirst && column.isFirst), blocks + column.block * length,
                              space_.blockLength());
}

} // namespace cv::xface
