// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ridge.hpp"

#include "../learn/cholesky.hpp"

namespace cv::xface {

std::vector<double> photoWorths(const std::vector<Member>& members)
{
    constexpr double kAlwaysWorth = 12;
    constexpr double kMostTimesTypical = 3;
    double harmonicSum = 0;
    for (const Member& member : members)
        harmonicSum += 1.0 / member.photosUsed(members.size());
    const double most =
        std::max(kAlwaysWorth, kMostTimesTypical * static_cast<double>(members.size()) / harmonicSum);
    std::vector<double> worths(members.size());
    std::transform(members.begin(), members.end(), worths.begin(), [&](const Member& member) {
        return std::min<double>(member.photosUsed(members.size()), most);
    });
    return worths;
}

DualSolution solveRidge(Mat& gram, const std::vector<Range>& people, const std::vector<double>& worths,
                        Progress progress)
{
    // Accuracy is flat in the penalty. This much keeps one photo under two names solvable in single precision.
    constexpr float kPenalty = 0.01F;
    // The share of a photo that is its own noise. Adding as much again halves what the photo is worth.
    constexpr double kOwnNoise = 0.7;
    Mat targets = Mat::zeros(gram.rows, static_cast<int>(people.size()), CV_32F);
    for (int person = 0; person < targets.cols; ++person)
    {
        const Range rows = people[person];
        for (int row = rows.start; row < rows.end; ++row)
        {
            gram.at<float>(row, row) +=
                kPenalty + static_cast<float>(kOwnNoise * (rows.size() / worths[person] - 1));
            targets.at<float>(row, person) = 1;
        }
    }
    factorCholesky(gram, kPenalty, progress.part(0.5));
    solveCholesky(gram, targets, progress.part(0.5));
    return {targets.t(), std::vector<double>(people.size())};
}

} // namespace cv::xface
