// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ridge.hpp"

#include "learn/cholesky.hpp"

#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// The mean entry of the Gram matrix between photos of different people.
double meanCrossProduct(const Mat& gram, const std::vector<Range>& people)
{
    double total = 0;
    double count = 0;
    for (const Range& rows : people)
    {
        for (int row = rows.start; row < rows.end; ++row)
            total += std::accumulate(gram.ptr<float>(row), gram.ptr<float>(row) + rows.start, 0.0);
        count += static_cast<double>(rows.size()) * rows.start;
    }
    return count > 0 ? total / count : 0;
}

/// A stranger's scores sum to `strangerSum`, and people share that about as the square roots of their photo counts.
/// These biases even out the shares, so that somebody with many photos does not draw the others' poor ones.
std::vector<double> balancingBiases(const std::vector<Range>& people, double strangerSum)
{
    double roots = 0;
    for (const Range& rows : people)
        roots += std::sqrt(rows.size());
    std::vector<double> biases;
    biases.reserve(people.size());
    for (const Range& rows : people)
        biases.push_back(strangerSum *
                         (1 / static_cast<double>(people.size()) - std::sqrt(rows.size()) / roots));
    return biases;
}

} // namespace

DualSolution solveRidge(Mat& gram, const std::vector<Range>& people, Progress progress)
{
    // Accuracy is flat in the penalty. This much keeps one photo under two names solvable in single precision.
    constexpr float kPenalty = 0.01F;
    const double crossProduct = meanCrossProduct(gram, people);
    Mat targets = Mat::zeros(gram.rows, static_cast<int>(people.size()), CV_32F);
    for (int person = 0; person < targets.cols; ++person)
        targets.col(person).rowRange(people[person]).setTo(1);
    for (int row = 0; row < gram.rows; ++row)
        gram.at<float>(row, row) += kPenalty;
    factorCholesky(gram, kPenalty, progress.part(0.5));
    solveCholesky(gram, targets, progress.part(0.5));
    const double coefficientSum =
        std::accumulate(targets.ptr<float>(), targets.ptr<float>() + targets.total(), 0.0);
    return {targets.t(), balancingBiases(people, crossProduct * coefficientSum)};
}

} // namespace cv::xface
