// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "directions.hpp"

#include "algebra.hpp"
#include "axes.hpp"
#include "l1_search.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

using Vector = std::vector<double>;

/// The leading L2 direction of the deflated samples, by power iteration: on the axes their scatter is diagonal.
Vector leadingDirection(const Vector& energies, const std::vector<Vector>& earlier)
{
    constexpr int kIterations = 16;
    Vector direction(energies.size());
    for (size_t i = 0; i < direction.size(); ++i)
        direction[i] = 1 / static_cast<double>(i + 1);
    for (size_t axis = 0; !orthonormalize(direction, earlier); ++axis)
        direction[axis] += 1;
    for (int iteration = 0; iteration < kIterations; ++iteration)
    {
        Vector next(direction.size());
        std::transform(direction.begin(), direction.end(), energies.begin(), next.begin(),
                       std::multiplies<>());
        if (orthonormalize(next, earlier))
            direction.swap(next);
    }
    return direction;
}

Mat toRows(const std::vector<Vector>& vectors)
{
    Mat rows(static_cast<int>(vectors.size()), static_cast<int>(vectors.front().size()), CV_32F);
    for (int i = 0; i < rows.rows; ++i)
        std::copy(vectors[i].begin(), vectors[i].end(), rows.ptr<float>(i));
    return rows;
}

Mat l1Directions(const Mat& samples, const Axes& axes, int count, Progress progress)
{
    constexpr int kMaxSteps = 200;
    const Mat coordinates = product(axes.rows, samples.t());
    std::vector<Vector> found;
    for (int i = 0; i < count; ++i)
    {
        L1Search search(coordinates, found, leadingDirection(axes.energies, found));
        for (int step = 0; step < kMaxSteps && search.step();)
            ++step;
        found.push_back(search.direction());
        progress.advance(1.0 / count);
    }
    return product(toRows(found), axes.rows);
}

/// Makes the rows exactly orthonormal, and fills them up to count from the coordinate axes.
Mat completeBasis(const Mat& rows, int count, int dimension)
{
    std::vector<Vector> basis;
    for (int i = 0; static_cast<int>(basis.size()) < count; ++i)
    {
        Vector candidate(dimension);
        if (i < rows.rows)
            candidate.assign(rows.ptr<float>(i), rows.ptr<float>(i) + dimension);
        else
            candidate[i - rows.rows] = 1;
        if (!orthonormalize(candidate, basis))
            continue;
        // A direction's sign is arbitrary, and eigen-solvers differ in it.
        const auto largest = std::max_element(candidate.begin(), candidate.end(),
                                              [](double a, double b) { return std::abs(a) < std::abs(b); });
        if (*largest < 0)
            std::transform(candidate.begin(), candidate.end(), candidate.begin(), std::negate<>());
        basis.push_back(std::move(candidate));
    }
    return toRows(basis);
}

} // namespace

Mat principalDirections(const Mat& samples, int count, Norm norm, Progress progress)
{
    CV_Assert(samples.type() == CV_32F && !samples.empty() && count > 0 && count <= samples.cols);
    const Axes axes = principalAxes(samples);
    Mat directions = axes.rows;
    if (norm == Norm::L1 && !axes.rows.empty())
        directions = l1Directions(samples, axes, std::min(count, axes.rows.rows), progress);
    else
        progress.advance();
    return completeBasis(directions, count, samples.cols);
}

} // namespace cv::xface
