// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ridge.hpp"

#include "learn/cholesky.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// The most photos that anybody counts for. Someone with far more than the rest would stand for faces in general,
/// and draw everybody's.
double mostEffectivePhotos(const std::vector<Range>& people)
{
    constexpr double kAlwaysCounted = 12;
    constexpr double kMostTimesHarmonicMean = 3;
    double inverseSum = 0;
    for (const Range& rows : people)
        inverseSum += 1.0 / rows.size();
    return std::max(kAlwaysCounted, kMostTimesHarmonicMean * static_cast<double>(people.size()) / inverseSum);
}

} // namespace

DualSolution solveRidge(Mat& gram, const std::vector<Range>& people, Progress progress)
{
    // Accuracy is flat in the penalty. This much keeps one photo under two names solvable in single precision.
    constexpr float kPenalty = 0.01F;
    // The share of a photo that is its own noise. Adding as much again halves what the photo counts for.
    constexpr double kOwnNoise = 0.7;
    const double most = mostEffectivePhotos(people);
    Mat targets = Mat::zeros(gram.rows, static_cast<int>(people.size()), CV_32F);
    for (int person = 0; person < targets.cols; ++person)
    {
        const Range rows = people[person];
        for (int row = rows.start; row < rows.end; ++row)
        {
            gram.at<float>(row, row) += static_cast<float>(kOwnNoise * std::max(rows.size() / most - 1, 0.0));
            targets.at<float>(row, person) = 1;
        }
    }
    for (int row = 0; row < gram.rows; ++row)
        gram.at<float>(row, row) += kPenalty;
    factorCholesky(gram, kPenalty, progress.part(0.5));
    solveCholesky(gram, targets, progress.part(0.5));
    return {targets.t(), std::vector<double>(people.size())};
}

} // namespace cv::xface
