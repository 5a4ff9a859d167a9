// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ridge.hpp"

#include "learn/cholesky.hpp"

namespace cv::xface {

DualSolution solveRidge(Mat& gram, const std::vector<Range>& people, Progress progress)
{
    // Accuracy is flat in the penalty. This much keeps one photo under two names solvable in single precision.
    constexpr float kPenalty = 0.01F;
    Mat targets = Mat::zeros(gram.rows, static_cast<int>(people.size()), CV_32F);
    for (int person = 0; person < targets.cols; ++person)
        targets.col(person).rowRange(people[person]).setTo(1);
    for (int row = 0; row < gram.rows; ++row)
        gram.at<float>(row, row) += kPenalty;
    factorCholesky(gram, kPenalty, progress.part(0.5));
    solveCholesky(gram, targets, progress.part(0.5));
    return {targets.t(), std::vector<double>(people.size())};
}

} // namespace cv::xface
