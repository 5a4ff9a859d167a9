// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_ALGEBRA_HPP
#define OPENCV_XFACE_LEARN_ALGEBRA_HPP

#include <opencv2/core.hpp>

// Products of CV_32F matrices. Unlike cv::gemm, whose BLAS rounds differently from one CPU or thread count to
// the next, these give the same bits everywhere, so the same photos train the same model.

namespace cv::xface {

/// c += a * b, on the calling thread. c may be a region of a larger matrix.
void addProduct(const Mat& a, const Mat& b, Mat c);

/// c += transpose(a) * b, on the calling thread.
void addTransposedProduct(const Mat& a, const Mat& b, Mat c);

/// a * b, on all threads if it is large.
Mat product(const Mat& a, const Mat& b);

/// transpose(a) * b, on all threads if it is large.
Mat transposedProduct(const Mat& a, const Mat& b);

} // namespace cv::xface

#endif
