// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_DUAL_SOLUTION_HPP
#define OPENCV_XFACE_CLASSIFY_DUAL_SOLUTION_HPP

#include <opencv2/core.hpp>

#include <vector>

namespace cv::xface {

/// A linear function for each person, as a mix of the unit feature vectors of a training set.
struct DualSolution
{
    Mat coefficients; // CV_32F, people x photos
    std::vector<double> biases;
};

} // namespace cv::xface

#endif
