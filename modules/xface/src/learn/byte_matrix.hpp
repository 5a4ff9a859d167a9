// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_BYTE_MATRIX_HPP
#define OPENCV_XFACE_LEARN_BYTE_MATRIX_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// A matrix of signed bytes that rows of floats are multiplied by, in integers and so at twice the speed of floats.
class ByteMatrix
{
public:
    ByteMatrix() = default;

    /// From CV_8S.
    explicit ByteMatrix(const Mat& bytes);

    /// c += a * this, both CV_32F. First a is rounded to steps of about 2^-14 of its longest row's length.
    void addProduct(const Mat& a, Mat c) const;

private:
    Mat pairs_; ///< Each two rows as one of CV_16SC2
};

} // namespace cv::xface

#endif
