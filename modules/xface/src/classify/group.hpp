// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_GROUP_HPP
#define OPENCV_XFACE_CLASSIFY_GROUP_HPP

#include "../progress.hpp"
#include "distance_scale.hpp"
#include "member.hpp"
#include "templates.hpp"

#include <optional>

namespace cv::xface {

/// People whose classifier was trained together.
class Group
{
public:
    /// The most photos that one classifier is trained on, which costs their number squared.
    static constexpr int kMostPhotosUsed = 2048;

    /// Trains on members in ascending order of label.
    Group(const Classifier& classifier, std::vector<Member> members, Progress progress);
    Group(const Classifier& classifier, const Record& record);

    Record toRecord() const;

    const std::vector<Member>& members() const { return members_; }

    /// A CV_64F row for each probe that starts with its distances to the members, in this thread's scratch memory.
    Mat measure(const Probes& probes, int galleryPeople) const;

private:
    std::vector<Member> members_;
    face::NetworkClassifier kind_;
    Templates templates_; // One a person, or for the nearest neighbour one a photo
    std::optional<RidgeScale> ridgeScale_;
};

} // namespace cv::xface

#endif
