// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_BLOCK_HISTOGRAMS_HPP
#define OPENCV_XFACE_NETWORK_BLOCK_HISTOGRAMS_HPP

#include "extract/feature_space.hpp"
#include "kernels/kernels.hpp"
#include "opencv2/xface/networks.hpp"
#include "plane_layout.hpp"

#include <vector>

namespace cv::xface {

/// Counts codes in blocks (Eq. 30 of Li, Wu and Kittler, 2019), and rounds the counts to small levels.
///
/// The panel is tiled, and each block is a tile widened by half of the overlap on every side. The edges of all
/// tiles and blocks cut it into cells. Each code is counted once, in its cell, and blocks are sums of cells.
class BlockHistograms
{
public:
    /// Throws if the blocks are too large or too many.
    BlockHistograms(const face::NetworkParams& params, const PlaneLayout& layout);

    const FeatureSpace& space() const { return space_; }

    int columns() const { return static_cast<int>(columns_.totals.size()); }

    /// A CV_32F weight for each block, which falls from 1 in the middle of the face to 0.2 in the corners.
    Mat centreWeights() const;

    /// Turns Hasher's codes into space().length() levels.
    void count(const Mat& codes, const Kernels& kernels, std::uint8_t* levels) const;

private:
    /// The part that a cell plays in a block, along one axis.
    struct Share
    {
        int block;
        int weight;
        bool isFirst;
        bool isLast;
    };

    struct Axis
    {
        Axis(int length, int blockSize, int overlap, bool tapered);

        std::vector<int> edges;                 // Cell i runs from edge i to edge i + 1.
        std::vector<std::vector<Share>> shares; // For each cell
        std::vector<int> totals;                // For each block, the summed weight of its pixels
        size_t mostOpen = 0;                    // The most blocks that share a cell
    };

    void addToBlocks(const std::uint16_t* cells, const Share& row, const Kernels& kernels,
                     std::uint16_t* blocks) const;

    void quantize(std::uint16_t* counts, int total, const Kernels& kernels, std::uint8_t* levels) const;

    /// Takes clipped shadows and highlights out of a block, as they say nothing of a face. Returns their weight.
    int removeFlatPixels(std::uint16_t* counts, int total) const;

    PlaneLayout layout_;
    int maps_;
    int bins_;
    int codesPerPixel_;
    Axis rows_;
    Axis columns_;
    FeatureSpace space_;
    std::vector<int> cellStarts_; // For each column of a panel
    std::vector<int> totals_;     // For each block, the summed weight of its pixels
};

} // namespace cv::xface

#endif
