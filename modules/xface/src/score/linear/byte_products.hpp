// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_BYTE_PRODUCTS_HPP
#define OPENCV_XFACE_CLASSIFY_BYTE_PRODUCTS_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// products(i, j) = row i of a . row j of b, exactly, into a CV_64F matrix of that size.
/// a is CV_8U up to 127, b is CV_8S or like a, and their rows are whole vectors.
void dotProducts(const Mat& a, const Mat& b, Mat& products);

constexpr int kMiddleValue = 64;

/// The same with b less kMiddleValue, for CV_8U values of b up to 127. It is faster where a has many rows.
void centredDotProducts(const Mat& a, const Mat& b, Mat& products);

/// factors * rows as CV_32S, on all threads. The factors are CV_32S, and mostly fit in a signed byte.
/// The rows are as a above, and a multiple of four in number.
Mat combineRows(const Mat& factors, const Mat& rows);

} // namespace cv::xface

#endif
