// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_RIDGE_HPP
#define OPENCV_XFACE_SCORE_LINEAR_RIDGE_HPP

#include "common/progress.hpp"
#include "score/dual_solution.hpp"

namespace cv::xface {

/// Ridge regression on one-hot labels: solves (K + penalty I) A = Y for the Gram matrix K, which it overwrites.
/// A person's function is about 1 on their rows and 0 on the others, also on rows that are nobody's.
DualSolution solveRidge(Mat& gram, const std::vector<Range>& people, Progress progress);

} // namespace cv::xface

#endif
