// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_INPUT_SHARPNESS_HPP
#define OPENCV_XFACE_INPUT_SHARPNESS_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// The mean absolute second difference down the columns in the middle of a CV_16S crop, between pixels this far apart.
double meanCurvature(const Mat& crop, int reach);

/// How much fine detail the middle of a crop has for its coarse detail: about 0.5 for a sharp face, and 0.15 for
/// a very blurred one. It is 0 only for a crop that is flat, or all but flat, and so shows nobody.
float measureSharpness(const Mat& crop);

} // namespace cv::xface

#endif
