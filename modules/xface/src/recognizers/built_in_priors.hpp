// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_RECOGNIZERS_BUILT_IN_PRIORS_HPP
#define OPENCV_XFACE_RECOGNIZERS_BUILT_IN_PRIORS_HPP

#include "learn/directions.hpp"
#include "storage/record.hpp"

namespace cv::xface {

/// The filters and the prior that xface_fit learned for a network with default settings, from openly licensed faces.
const Record& builtInPrior(Norm norm, bool separable);

/// The prior of DCI's edge maps, from the same faces.
const Record& builtInPriorOfEdgeMaps();

} // namespace cv::xface

#endif
