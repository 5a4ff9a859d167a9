// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_UPGRADE_HPP
#define OPENCV_XFACE_STORAGE_UPGRADE_HPP

#include "record.hpp"

namespace cv::xface {

/// Rewrites the top record of format 1 as that of format 2.
///
/// People, samples, filters and subspaces stay as they are. The record gets no linear classifier and no rule, so
/// the former is solved again as the model is read, and the latter is the built-in one.
Record upgradeFormat1(Record top);

} // namespace cv::xface

#endif
