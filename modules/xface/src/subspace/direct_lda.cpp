// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Direct LDA (Yu and Yang, 2001). Whitens the between-class scatter inside its own span, then diagonalizes the
// within-class scatter there, and keeps and whitens the directions along which it is smallest.

#include "axes.hpp"
#include "baseline.hpp"
#include "products.hpp"
#include "vectors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// With one or two photos a person, some within-class energies are zero. This share of their mean is added.
constexpr float kRegularization = 0.01F;

/// The rows Z for which Z Sb Z' is the identity. Empty if all people have the same mean.
Mat whitenBetween(const Gallery& photos, const Mat& means, const Mat& mean)
{
    const Mat offsets = minusRow(means, mean);
    for (int person = 0; person < offsets.rows; ++person)
        scale(offsets.row(person), std::sqrt(static_cast<float>(photos.people()[person].photos)));
    const Axes between = principalAxes(offsets, offsets.rows - 1);
    for (int axis = 0; axis < between.count(); ++axis)
        scale(between.directions.row(axis), 1 / std::sqrt(between.energies[axis]));
    return between.directions;
}

/// The axes of least energy, in ascending order, each scaled to unit energy.
Mat whitenSmallest(const Axes& within, int count)
{
    const float total = std::accumulate(within.energies.begin(), within.energies.end(), 0.F);
    const float added = std::max(kRegularization * total / static_cast<float>(within.count()), 1e-6F);
    Mat rows;
    flip(within.directions.rowRange(within.count() - count, within.count()), rows, 0);
    for (int row = 0; row < count; ++row)
        scale(rows.row(row), 1 / std::sqrt(std::max(within.energies.rbegin()[row], 0.F) + added));
    return rows;
}

Subspace learnDirectLda(const Gallery& photos, const Settings& settings, int /*lineLength*/,
                        Progress progress)
{
    const Mat means = photos.means();
    Subspace subspace{meanRow(photos.samples()), Mat(), Mat()};
    const Mat between = whitenBetween(photos, means, subspace.mean);
    progress.advance(0.5);
    if (!between.empty())
    {
        const Axes within = eigenAxes(scatterOf(multiplyTransposed(photos.deviations(means), between)));
        const int count = std::min(componentsOr(settings, between.rows), between.rows);
        subspace.directions = multiply(whitenSmallest(within, count), between);
        // Directions of unit length on average keep distances in the units of the other methods.
        const double length = std::sqrt(
            dot(subspace.directions.ptr<float>(), subspace.directions.ptr<float>(), count * between.cols) /
            count);
        scale(subspace.directions, static_cast<float>(1 / length));
    }
    progress.advance(0.5);
    return subspace;
}

} // namespace
} // namespace cv::xface

namespace cv::face {

DirectLDA::DirectLDA(const SubspaceParams& params)
    : SubspaceRecognizer("DirectLDA",
                         xface::createBaseline(params, xface::Lines::WholeImage, xface::learnDirectLda))
{
}

Ptr<DirectLDA> DirectLDA::create(const SubspaceParams& params)
{
    return Ptr<DirectLDA>(new DirectLDA(params));
}

} // namespace cv::face
