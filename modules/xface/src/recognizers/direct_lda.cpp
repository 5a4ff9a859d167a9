// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Direct LDA (Yu and Yang, 2001). Whitens the between-class scatter inside its own span, then diagonalizes the
// within-class scatter there, and keeps and whitens the directions along which it is smallest.

#include "gallery/stacked_samples.hpp"
#include "learn/algebra.hpp"
#include "learn/axes.hpp"
#include "learn/vectors.hpp"
#include "subspace_design.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// With one or two photos a person, some within-class energies are zero. This share of their mean is added.
constexpr double kRegularization = 0.01;

/// The rows Z for which Z Sb Z' is the identity. Empty if all people have the same mean.
Mat whitenBetween(const Gallery& photos, const Mat& means, const Mat& mean)
{
    const Mat offsets = minusRow(means, mean);
    for (int person = 0; person < offsets.rows; ++person)
        scale(offsets.row(person), std::sqrt(photos.people()[person].samples.rows));
    const Axes between = principalAxes(offsets, offsets.rows - 1);
    for (int axis = 0; axis < between.rows.rows; ++axis)
        scale(between.rows.row(axis), 1 / std::sqrt(between.energies[axis]));
    return between.rows;
}

/// The axes of least energy, in ascending order, each scaled to unit energy.
Mat whitenSmallest(const Axes& within, int count)
{
    const double total = std::accumulate(within.energies.begin(), within.energies.end(), 0.0);
    const double added = std::max(kRegularization * total / within.rows.rows, 1e-6);
    Mat rows;
    flip(within.rows.rowRange(within.rows.rows - count, within.rows.rows), rows, 0);
    for (int row = 0; row < count; ++row)
        scale(rows.row(row), 1 / std::sqrt(std::max(within.energies.rbegin()[row], 0.0) + added));
    return rows;
}

Mat findDirections(const Mat& between, const Mat& deviations, int most)
{
    const Axes within = allAxes(product(deviations, transposed(between)));
    Mat directions = product(whitenSmallest(within, std::min(most, between.rows)), between);
    // Directions of unit length on average keep distances in the units of the other methods.
    scale(directions, std::sqrt(static_cast<float>(directions.rows) / sumOfSquares(directions)));
    return directions;
}

Subspace learnDirectLda(const Gallery& photos, const SubspaceSettings& settings, int /*lineLength*/,
                        Progress progress)
{
    const Mat means = meansOf(photos);
    const Mat mean = meanRow(StackedSamples(photos).samples);
    const Mat between = whitenBetween(photos, means, mean);
    progress.advance(0.5);
    const Mat directions = between.empty() ? Mat()
                                           : findDirections(between, StackedSamples(photos).deviations(means),
                                                            settings.componentsOr(between.rows));
    progress.advance(0.5);
    return {mean, Mat(), directions};
}

} // namespace
} // namespace cv::xface

namespace cv::face {

DirectLDA::DirectLDA(const SubspaceParams& params)
    : SubspaceRecognizer("DirectLDA",
                         xface::designBaseline({xface::Lines::WholeImage, xface::learnDirectLda}, params))
{
}

Ptr<DirectLDA> DirectLDA::create(const SubspaceParams& params)
{
    return Ptr<DirectLDA>(new DirectLDA(params));
}

} // namespace cv::face
