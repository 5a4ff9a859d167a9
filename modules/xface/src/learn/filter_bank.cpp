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

/// The indices of the rows of kernels, from the one that responds most to the patches.
std::vector<int> byStrength(const Mat& patches, const Mat& kernels, Norm norm)
{
    const Mat responses = product(patches, kernels.t());
    std::vector<double> strengths(kernels.rows);
    for (int i = 0; i < responses.rows; ++i)
    {
        for (int kernel = 0; kernel < responses.cols; ++kernel)
        {
            const double response = responses.at<float>(i, kernel);
            strengths[kernel] += norm == Norm::L1 ? std::abs(response) : response * response;
        }
    }
    std::vector<int> order(kernels.rows);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return strengths[a] > strengths[b]; });
    return order;
}

FilterBank strongestPairs(const Mat& patches, const Mat& vertical, const Mat& horizontal, int count,
                          Norm norm)
{
    std::vector<int> pairs(static_cast<size_t>(vertical.rows) * horizontal.rows);
    std::iota(pairs.begin(), pairs.end(), 0);
    pairs = byStrength(patches, pairUp(vertical, horizontal, pairs).kernels(), norm);
    // Without their means, the pair nearest to a constant is a mix of the others, and would waste a bit.
    pairs.erase(std::find(pairs.begin(), pairs.end(),
                          flattestRow(vertical) * horizontal.rows + flattestRow(horizontal)));
    pairs.resize(count);
    return pairUp(vertical, horizontal, pairs);
}

/// Orthonormal rows that span the patches which a mirror multiplies by this sign.
Mat symmetricBasis(int side, float sign)
{
    Mat basis;
    for (int pixel = 0; pixel < side * side; ++pixel)
    {
        const int mirrored = pixel + side - 1 - 2 * (pixel % side);
        if (mirrored < pixel || (mirrored == pixel && sign < 0))
            continue;
        Mat_<float> row(1, side * side, 0.F);
        row(pixel) = mirrored == pixel ? 1 : std::sqrt(0.5F);
        row(mirrored) = sign * row(pixel);
        basis.push_back(row);
    }
    return basis;
}

FilterBank strongestSymmetric(const Mat& patches, int side, int count, Norm norm)
{
    std::array<Mat, 2> halves;
    forEachIndex(2, [&](int half) {
        const Mat basis = symmetricBasis(side, half == 0 ? 1.F : -1.F);
        halves[half] = product(
            principalDirections(product(patches, basis.t()), std::min(count, basis.rows), norm), basis);
    });
    Mat candidates;
    vconcat(halves[0], halves[1], candidates);
    const std::vector<int> order = byStrength(patches, candidates, norm);
    Mat kernels;
    for (int i = 0; i < count; ++i)
        kernels.push_back(candidates.row(order[i]));
    return {kernels, side};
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
    if (form == FilterForm::SymmetricPatch)
        return strongestSymmetric(patches, side, count, norm);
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
