// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_METRIC_LEARNING_HPP
#define OPENCV_XFACE_CLASSIFY_METRIC_LEARNING_HPP

#include "member.hpp"
#include "metric.hpp"

#include <vector>

namespace cv::xface {

/// Learns from a sample of a group what tells its people apart. Blocks that differ more between people than
/// within them are favoured, which fades out hair, background and shadow. The directions in which one person's
/// blocks vary most are shortened, which evens out light, blur and noise.
Metric learnMetric(const FeatureSpace& space, const std::vector<Member>& members);

} // namespace cv::xface

#endif
