// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_WORKING_CROP_HPP
#define OPENCV_XFACE_WORKING_CROP_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// The value of one grey level in a working crop. The fraction keeps the detail of dark photos.
constexpr int kGreyLevel = 128;

/// Resizes a CV_8UC1 image to a continuous CV_16SC1 crop with values from 0 to 255 * kGreyLevel.
/// Averages when it shrinks and interpolates when it enlarges, with the same result on every machine.
Mat makeWorkingCrop(const Mat& grey, Size size);

} // namespace cv::xface

#endif
