// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_PATCHES_HPP
#define OPENCV_XFACE_LEARN_PATCHES_HPP

#include "filter_bank.hpp"

#include <vector>

// Filters are learned from a fixed number of patches, so the cost does not grow with the gallery.
// Patches lie wholly inside the CV_16S images, and come back as zero-mean CV_32F rows.

namespace cv::xface {

Mat samplePatches(const std::vector<Mat>& images, int side, RNG& random);

/// Patches of the maps that the filters would make of the images.
Mat sampleFilteredPatches(const std::vector<Mat>& images, const FilterBank& filters, RNG& random);

} // namespace cv::xface

#endif
