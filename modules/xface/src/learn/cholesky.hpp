// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_CHOLESKY_HPP
#define OPENCV_XFACE_LEARN_CHOLESKY_HPP

#include "common/progress.hpp"

#include <opencv2/core.hpp>

// Positive definite CV_32F systems on all threads, with the reproducible rounding of algebra.hpp.

namespace cv::xface {

/// Replaces the upper triangle of K, whose eigenvalues are at least floor, by R with transpose(R) * R = K.
void factorCholesky(Mat& matrix, float floor, Progress progress = {});

/// Replaces B by the X with K * X = B.
void solveCholesky(const Mat& factor, Mat& columns, Progress progress = {});

} // namespace cv::xface

#endif
