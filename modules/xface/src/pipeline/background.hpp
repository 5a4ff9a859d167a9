// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PIPELINE_BACKGROUND_HPP
#define OPENCV_XFACE_PIPELINE_BACKGROUND_HPP

#include "model.hpp"

namespace cv::xface {

/// Makes a background of strangers' crops, less the blank ones. Throws if they are too few for the rate.
Probes makeBackground(const Model& model, int count, const std::function<Mat(int index)>& crop, double rate);

/// The model's background, less the faces of those whose photos are now added.
///
/// A newcomer's are those whose score for them is an outlier among the background's, and, since they may be too many
/// to stand out, those within half of the threshold. All of it would take out the very strangers whom the background
/// is there to turn away. Somebody who was enrolled before takes only those within a tenth of it.
Probes backgroundWithout(const Gallery& added, const Model& model);

} // namespace cv::xface

#endif
