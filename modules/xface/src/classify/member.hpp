// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_MEMBER_HPP
#define OPENCV_XFACE_CLASSIFY_MEMBER_HPP

#include "feature_space.hpp"
#include "opencv2/xface/networks.hpp"

#include <algorithm>

namespace cv::xface {

/// An enrolled person.
struct Member
{
    /// Of a person with more photos, ridge regression and the SVM use this many, spread evenly.
    static constexpr int kMostPhotosUsed = 256;

    int label;
    Mat photos; // A row of packed levels for each. Shared between models, so never written again.

    int photosUsed() const { return std::min(photos.rows, kMostPhotosUsed); }
};

/// How a gallery is to be classified.
struct Classifier
{
    FeatureSpace space;
    face::NetworkClassifier kind;
    bool learnsMetric;
};

} // namespace cv::xface

#endif
