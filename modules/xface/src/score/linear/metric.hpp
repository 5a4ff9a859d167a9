// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_METRIC_HPP
#define OPENCV_XFACE_SCORE_LINEAR_METRIC_HPP

#include "extract/feature_space.hpp"
#include "learn/shrinkage.hpp"

#include <vector>

namespace cv::xface {

/// A symmetric linear map of features, which favours what tells a group's people apart.
///
/// It is within-class whitening in two parts. The directions in which one person's blocks vary most are shortened,
/// which evens out light, blur and noise. Blocks that differ more between people than within them weigh more,
/// which fades out hair, background and shadow.
class Metric
{
public:
    /// Changes nothing.
    Metric() = default;

    /// Learns from a row of values for each photo, and the rows of each person.
    /// @param usualScales The blocks' scales while the people are too few to tell. May be empty.
    Metric(const FeatureSpace& space, const Mat& values, const std::vector<Range>& people,
           const Mat& usualScales);

    /// Maps CV_32F features, with a row for each block, in place.
    void apply(const Mat& features) const;

private:
    Mat blockScales_;
    Shrinkage withinClass_;
};

} // namespace cv::xface

#endif
