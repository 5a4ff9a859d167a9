// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_BASELINE_HPP
#define OPENCV_XFACE_SUBSPACE_BASELINE_HPP

#include "opencv2/xface/subspaces.hpp"

#include "../model.hpp"
#include "method.hpp"

namespace cv::xface {

/// The untrained model of DCV, DirectLDA, L1PCA or L12DPCA. Throws if the parameters are not valid.
ModelPtr createBaseline(const face::SubspaceParams& params, Lines lines, decltype(Method::learn) learn,
                        MakeScorer scoreGreyLevels = scoreByNearestPhoto);

/// The components that the settings ask for, or the method's own number.
inline int componentsOr(const Settings& settings, int own)
{
    return settings.count == 0 ? own : settings.count;
}

} // namespace cv::xface

#endif
