// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VOTES_HPP
#define XFACEKIT_VOTES_HPP

#include "detector.hpp"

#include <map>

namespace xfacekit {

/// The windows that a cascade accepted for one thing, each weighted by its strength.
class Votes
{
public:
    void add(const Detection& window)
    {
        const FacePose& pose = window.pose;
        sum_ += cv::Vec4d(pose.centre.x, pose.centre.y, pose.side, pose.tilt) * window.strength;
        weight_ += window.strength;
        ++count_;
    }

    int count() const { return count_; }
    float weight() const { return static_cast<float>(weight_); }

    FacePose mean() const
    {
        const cv::Vec4f mean = sum_ / weight_;
        return {{mean[0], mean[1]}, mean[2], mean[3]};
    }

private:
    cv::Vec4d sum_;
    double weight_ = 0;
    int count_ = 0;
};

/// Returns the mean and the total strength of each cluster of windows that are alike in place and size.
inline std::vector<Detection> groupWindows(const std::vector<Detection>& windows)
{
    std::multimap<float, Votes> groups; // By the height of their first window
    for (const Detection& window : windows)
    {
        const FacePose& pose = window.pose;
        const auto last = groups.upper_bound(pose.centre.y + pose.side / 2);
        auto group =
            std::find_if(groups.lower_bound(pose.centre.y - pose.side / 2), last, [&](const auto& entry) {
                const FacePose mean = entry.second.mean();
                const auto [small, large] = std::minmax(mean.side, pose.side);
                return large < 1.5F * small && cv::norm(mean.centre - pose.centre) < small / 4;
            });
        if (group == last)
            group = groups.emplace(pose.centre.y, Votes());
        group->second.add(window);
    }
    std::vector<Detection> means;
    means.reserve(groups.size());
    for (const auto& [height, votes] : groups)
        means.push_back({votes.mean(), votes.weight()});
    return means;
}

} // namespace xfacekit

#endif
