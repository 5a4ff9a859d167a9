// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "axes.hpp"

#include "algebra.hpp"
#include "vectors.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {

Axes allAxes(const Mat& samples)
{
    Mat scatter;
    transposedProduct(samples, samples).convertTo(scatter, CV_64F);
    Mat_<double> values;
    Mat vectors;
    eigen(scatter, values, vectors);
    return {Mat_<float>(vectors), {values.begin(), values.end()}};
}

Axes principalAxes(const Mat& samples, int most)
{
    constexpr double kRoundingEnergy = 1e-6;
    // The Gram matrix of a few long samples has the same eigenvalues as their scatter, and is smaller.
    const bool throughGram = samples.rows < samples.cols;
    Axes axes = allAxes(throughGram ? Mat(samples.t()) : samples);

    const double least = kRoundingEnergy * axes.energies.front();
    int count = 0;
    while (count < std::min(most, axes.rows.rows) && axes.energies[count] > least)
        ++count;
    if (count == 0)
        return {};
    axes.energies.resize(count);
    axes.rows = axes.rows.rowRange(0, count);
    if (!throughGram)
        return axes;
    for (int i = 0; i < count; ++i)
        axes.rows.row(i) *= 1 / std::sqrt(axes.energies[i]);
    axes.rows = product(axes.rows, samples);
    return axes;
}

Axes leadingAxes(const Mat& samples, int most, int iterations)
{
    Mat start;
    for (int i = 0; i < std::min(most, samples.rows); ++i)
        start.push_back(samples.row(i * samples.rows / std::min(most, samples.rows)));
    Axes basis = principalAxes(start);
    for (int i = 0; i < iterations && !basis.rows.empty(); ++i)
    {
        const Mat stretched = transposedProduct(product(samples, basis.rows.t()), samples);
        // At their own lengths, the weak axes would pass for rounding errors of the strongest.
        for (int row = 0; row < stretched.rows; ++row)
            scale(stretched.row(row), inverseLength(stretched.row(row)));
        basis = principalAxes(stretched);
    }
    if (basis.rows.empty())
        return {};
    Axes axes = principalAxes(product(samples, basis.rows.t()));
    axes.rows = product(axes.rows, basis.rows);
    return axes;
}

} // namespace cv::xface
