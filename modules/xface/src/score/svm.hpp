// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_SVM_HPP
#define OPENCV_XFACE_CLASSIFY_SVM_HPP

#include "common/progress.hpp"
#include "dual_solution.hpp"

namespace cv::xface {

/// A linear cv::ml::SVM for each of two or more people against the rest, from their Gram matrix.
/// A person's function is 1 on their margin and -1 on that of the others.
DualSolution solveSvm(const Mat& gram, const std::vector<Range>& people, Progress progress);

} // namespace cv::xface

#endif
