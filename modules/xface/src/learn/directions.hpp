// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_DIRECTIONS_HPP
#define OPENCV_XFACE_LEARN_DIRECTIONS_HPP

#include "common/progress.hpp"

#include <opencv2/core.hpp>

namespace cv::xface {

enum class Norm
{
    L1,
    L2
};

/// Finds the directions w that maximize the norm of the projections w . x of the CV_32F rows x of samples,
/// each after the earlier ones are deflated. The samples are not centred here.
/// Returns count orthonormal CV_32F rows, count <= samples.cols, also where the samples span fewer.
Mat principalDirections(const Mat& samples, int count, Norm norm, Progress progress = {});

} // namespace cv::xface

#endif
