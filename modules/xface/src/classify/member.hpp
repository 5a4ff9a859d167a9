// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_MEMBER_HPP
#define OPENCV_XFACE_CLASSIFY_MEMBER_HPP

#include "feature_space.hpp"
#include "opencv2/xface/networks.hpp"

#include <algorithm>
#include <vector>

namespace cv::xface {

/// An enrolled person.
struct Member
{
    int label;
    Mat photos; // A row of packed levels for each. Shared between models, so never written again.

    /// How many of the photos ridge regression and the SVM use among so many people. They are spread evenly.
    /// With few others to tell them from, more would only teach what every face looks like.
    int photosUsed(size_t people = SIZE_MAX) const
    {
        constexpr int kMostForEachPerson = 32;
        constexpr size_t kEnoughPeople = 8;
        return std::min(photos.rows, kMostForEachPerson * static_cast<int>(std::min(people, kEnoughPeople)));
    }
};

inline int countPhotosUsed(const std::vector<Member>& members)
{
    int count = 0;
    for (const Member& member : members)
        count += member.photosUsed();
    return count;
}

/// How a gallery is to be classified.
struct Classifier
{
    FeatureSpace space;
    face::NetworkClassifier kind;
    bool learnsMetric;
};

} // namespace cv::xface

#endif
