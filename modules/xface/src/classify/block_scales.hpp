// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_BLOCK_SCALES_HPP
#define OPENCV_XFACE_CLASSIFY_BLOCK_SCALES_HPP

#include "feature_space.hpp"

#include <vector>

namespace cv::xface {

/// A factor up to 1 for each block, large where the block differs more between people than within them.
/// It fades out hair, background and shadow. The values hold a row a photo, and people their ranges of rows.
std::vector<float> learnBlockScales(const FeatureSpace& space, const Mat& values,
                                    const std::vector<Range>& people);

} // namespace cv::xface

#endif
