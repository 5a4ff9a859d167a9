// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_VECTORS_HPP
#define OPENCV_XFACE_LEARN_VECTORS_HPP

#include <opencv2/core.hpp>

// Arithmetic on continuous CV_32F matrices. OpenCV's own rounds differently with each instruction set.

namespace cv::xface {

/// Unlike Mat::t(), takes an empty matrix too.
Mat transposed(const Mat& matrix);

/// Takes a region of a larger matrix too.
void scale(Mat values, double factor);

/// sum += factor * values. An empty sum starts as zeros.
void addScaled(const Mat& values, float factor, Mat& sum);

float dot(const float* first, const float* second, int length);

/// The sum of the products of the elements of two matrices of one size.
float dot(const Mat& first, const Mat& second);

float squaredDistance(const float* first, const float* second, int length);

float sumOfSquares(const Mat& values);

/// 1 / the Euclidean length of all the values, or 0 if they are all but zero.
float inverseLength(const Mat& values);

/// The mean of CV_8S or CV_32F rows, of which there is at least one.
Mat meanRow(const Mat& rows);

/// CV_8S or CV_32F rows, each less the same row.
Mat minusRow(const Mat& rows, const Mat& row);

} // namespace cv::xface

#endif
