// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_PARTITION_HPP
#define OPENCV_XFACE_CLASSIFY_PARTITION_HPP

#include "linear_settings.hpp"

#include <vector>

namespace cv::xface {

/// Divides people into parts of about equal size, of which none uses more than so many photos. Each part is in
/// ascending order of label. People who look alike stay together, so that training learns to tell them apart.
std::vector<std::vector<Person>> partition(const FeatureSpace& space, std::vector<Person> people,
                                           int mostPhotos);

} // namespace cv::xface

#endif
