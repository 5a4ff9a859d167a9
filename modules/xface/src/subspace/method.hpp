// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_METHOD_HPP
#define OPENCV_XFACE_SUBSPACE_METHOD_HPP

#include "../progress.hpp"
#include "encoder.hpp"
#include "scorer.hpp"

namespace cv::xface {

/// The part of the public parameters that all methods share.
struct Settings
{
    Size workingSize;
    bool edgeMaps;
    int count; ///< DCI's rank, or the components of another method
};

/// All that one subspace recognizer does differently from the others.
struct Method
{
    const char* countName; ///< The public name of Settings::count
    int lowestCount;
    Lines lines;

    /// Takes from 1 to kMaxLearningPhotos photos.
    Subspace (*learn)(const Gallery& photos, const Settings& settings, int lineLength, Progress progress);

    MakeScorer scoreGreyLevels = scoreByNearestPhoto;
    MakeScorer scoreEdgeMaps = scoreByNearestPhoto;
};

} // namespace cv::xface

#endif
