// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_PRODUCTS_HPP
#define OPENCV_XFACE_SUBSPACE_PRODUCTS_HPP

#include <opencv2/core.hpp>

// Matrix products that round in the same way on every machine.

namespace cv::xface {

/// a * b, a * b' and a' * a, of CV_32F matrices.
Mat multiply(const Mat& a, const Mat& b);
Mat multiplyTransposed(const Mat& a, const Mat& b);
Mat scatterOf(const Mat& a);

/// a * b' of CV_8S matrices, as CV_32S.
Mat dotProducts(const Mat& a, const Mat& b);

} // namespace cv::xface

#endif
