// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_TONE_HPP
#define OPENCV_XFACE_NETWORK_TONE_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// White after the tone curve. The room above it, up to 32767, takes the filters' rounding errors.
constexpr int kWhiteTone = 32000;

/// Maps a working crop to the CV_16S image that a network filters, from 0 to at most kWhiteTone.
Mat applyTone(const Mat& crop, bool logarithm);

} // namespace cv::xface

#endif
