// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "filter_bank.hpp"

#include "algebra.hpp"
#include "common/parallel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// One column or one row of each patch, taking each position in turn.
Mat sampleLines(const Mat& patches, int side, bool columns)
{
    Mat lines(patches.rows, side, CV_32F);
    for (int i = 0; i < patches.rows; ++i)
        for (int k = 0; k < side; ++k)
            lines.at<float>(i, k) = patches.at<float>(i, columns ? k * side + i % side : i % side * side + k);
    return lines;
}

FilterBank pairUp(const Mat& vertical, const Mat& horizontal, const std::vector<int>& pairs)
{
    Mat pairedVertical;
    Mat pairedHorizontal;
    for (const int pair : pairs)
    {
        pairedVertical.push_back(vertical.row(pair / horizontal.rows));
        pairedHorizontal.push_back(horizontal.row(pair % horizontal.rows));
    }
    return {pairedVertical, pairedHorizontal, true};
}

int flattestRow(const Mat& directions)
{
    std::vector<double> sums(directions.rows);
    for (int i = 0; i < directions.rows; ++i)
        sums[i] = std::abs(
            std::accumulate(directions.ptr<float>(i), directions.ptr<float>(i) + directions.cols, 0.0));
    return static_cast<int>(std::max_element(sums.begin(), sums.end()) - sums.begin());
}

FilterBank strongestPairs(const Mat& patches, const Mat& vertical, const Mat& horizontal, int count,
                          Norm norm)
{
    std::vector<int> pairs(static_cast<size_t>(vertical.rows) * horizontal.rows);
    std::iota(pairs.begin(), pairs.end(), 0);
    const Mat responses = product(patches, pairUp(vertical, horizontal, pairs).kernels().t());
    std::vector<double> strengths(pairs.size());
    for (int i = 0; i < responses.rows; ++i)
    {
        for (int pair = 0; pair < responses.cols; ++pair)
        {
            const double response = responses.at<float>(i, pair);
            strengths[pair] += norm == Norm::L1 ? std::abs(response) : response * response;
        }
    }
    // Without their means, the pair nearest to a constant is a mix of the others, and would waste a bit.
    pairs.erase(pairs.begin() + static_cast<std::ptrdiff_t>(flattestRow(vertical)) * horizontal.rows +
                flattestRow(horizontal));
    std::stable_sort(pairs.begin(), pairs.end(), [&](int a, int b) { return strengths[a] > strengths[b]; });
    pairs.resize(count);
    return pairUp(vertical, horizontal, pairs);
}

} // namespace

FilterBank::FilterBank(Mat vertical, Mat horizontal, bool removesMean)
    : vertical_(std::move(vertical)), horizontal_(std::move(horizontal)), side_(vertical_.cols),
      removesMean_(removesMean)
{
    const int area = side_ * side_;
    kernels_.create(vertical_.rows, area, CV_32F);
    for (int i = 0; i < count(); ++i)
    {
        auto* weights = kernels_.ptr<float>(i);
        for (int k = 0; k < area; ++k)
            weights[k] = vertical_.at<float>(i, k / side_) * horizontal_.at<float>(i, k % side_);
        const float mean =
            removesMean ? std::accumulate(weights, weights + area, 0.F) / static_cast<float>(area) : 0;
        std::transform(weights, weights + area, weights, [mean](float weight) { return weight - mean; });
    }
}

FilterBank learnFilters(const Mat& patches, int side, int count, FilterForm form, Norm norm)
{
    if (form == FilterForm::WholePatch)
        return {principalDirections(patches, count, norm), side};
    const bool matching = form == FilterForm::MatchingPairs;
    std::array<Mat, 2> directions;
    forEachIndex(2, [&](int axis) {
        directions[axis] =
            principalDirections(sampleLines(patches, side, axis == 0), matching ? count : side, norm);
    });
    if (matching)
        return {directions[0], directions[1], false};
    return strongestPairs(patches, directions[0], directions[1], count, norm);
}

} // namespace cv::xface
