// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_LINEAR_SETTINGS_HPP
#define OPENCV_XFACE_SCORE_LINEAR_LINEAR_SETTINGS_HPP

#include "extract/feature_space.hpp"
#include "gallery/gallery.hpp"
#include "opencv2/xface/networks.hpp"
#include "prior.hpp"

#include <algorithm>

namespace cv::xface {

/// What all groups of a LinearScorer share.
struct LinearSettings
{
    FeatureSpace space;
    face::NetworkClassifier classifier;
    bool learnsMetric;
    Prior prior{};
    Mat centreWeights{}; ///< For each block: lower where hair and background are likely. May be empty
};

/// The most photos of enrolled people that one classifier is trained on, which costs their number squared.
constexpr int kMostGroupPhotos = 2048;

/// The most of a person's photos that ridge regression and the SVM use. They are spread evenly.
inline int photosUsed(const Person& person)
{
    constexpr int kMostForEachPerson = 256;
    return std::min(person.samples.rows, kMostForEachPerson);
}

inline int countPhotosUsed(const std::vector<Person>& people)
{
    int count = 0;
    for (const Person& person : people)
        count += photosUsed(person);
    return count;
}

/// The most photos for each group of these people. With a prior, a hundred people have enough to learn from each
/// other, so their group may be half as large, and train faster.
inline int mostGroupPhotos(const LinearSettings& settings, const std::vector<Person>& people)
{
    constexpr int kEnoughPeople = 100;
    if (settings.prior.empty() || people.empty())
        return kMostGroupPhotos;
    const int wanted = kEnoughPeople * countPhotosUsed(people) / static_cast<int>(people.size());
    return std::clamp(wanted, kMostGroupPhotos / 2, kMostGroupPhotos);
}

} // namespace cv::xface

#endif
