// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "axes.hpp"

#include "products.hpp"
#include "vectors.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// An energy below this share of the largest is rounding error.
constexpr float kNegligibleShare = 1e-6F;
/// Samples are whole numbers, so this is rounding error even where it is the largest.
constexpr float kNegligibleEnergy = 1e-2F;

} // namespace

Axes eigenAxes(const Mat& scatter)
{
    Axes axes;
    Mat_<float> energies;
    eigen(scatter, energies, axes.directions);
    axes.energies.assign(energies.begin(), energies.end());
    return axes;
}

Axes principalAxes(const Mat& rows, int most)
{
    // The Gram matrix of a few long rows has the same eigenvalues as their scatter, and is smaller.
    const bool throughGram = rows.rows < rows.cols;
    Axes axes = eigenAxes(throughGram ? multiplyTransposed(rows, rows) : scatterOf(rows));

    const float negligible = std::max(kNegligibleShare * axes.energies[0], kNegligibleEnergy);
    int count = 0;
    while (count < std::min(most, axes.count()) && axes.energies[count] > negligible)
        ++count;
    if (count == 0)
        return {};
    axes.energies.resize(count);
    axes.directions = axes.directions.rowRange(0, count);
    if (throughGram)
    {
        axes.directions = multiply(axes.directions, rows);
        for (int axis = 0; axis < count; ++axis)
            scale(axes.directions.row(axis), inverseLength(axes.directions.row(axis)));
    }
    return axes;
}

Mat takeOut(const Mat& rows, const Mat& directions)
{
    if (directions.empty())
        return rows;
    Mat rest = multiply(multiplyTransposed(rows, directions), directions);
    subtract(rows, rest, rest);
    return rest;
}

} // namespace cv::xface
