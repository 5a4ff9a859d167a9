// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PIPELINE_BACKGROUND_HPP
#define OPENCV_XFACE_PIPELINE_BACKGROUND_HPP

#include "model.hpp"

namespace cv::xface {

/// Makes a background of strangers' crops, less the blank ones. Throws if they are too few for the rate.
Probes makeBackground(const Model& model, int count, const std::function<Mat(int index)>& crop, double rate);

/// The model's background, less the faces of those who are now enrolled for the first time.
///
/// Those are the faces whose score for a newcomer is an outlier among the background's. The threshold of 50 would
/// not do: it would also take out the very strangers whom the background is there to turn away.
Probes backgroundWithout(const Gallery& added, const Model& model);

} // namespace cv::xface

#endif
