// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_MOTION_MAP_HPP
#define XFACEKIT_VIDEO_MOTION_MAP_HPP

#include <opencv2/core.hpp>

#include <vector>

namespace xfacekit {

/// A frame as a coarse grid of mean grey levels, which tells cheaply where two frames differ.
class MotionMap
{
public:
    MotionMap() = default;

    /// Takes 8-bit grey or BGR.
    explicit MotionMap(const cv::Mat& frame);

    cv::Size frameSize() const { return frameSize_; }
    double brightness() const { return brightness_; }

    /// Parts of the frame, none overlapping, that hold any face which differs from the earlier frame's.
    /// What has changed within `ignored` does not count.
    std::vector<cv::Rect> changesSince(const MotionMap& earlier, const std::vector<cv::Rect>& ignored) const;

    /// Whether a part of the frame still shows the same shapes, be they blurred or dimmed.
    bool looksAsIn(const MotionMap& earlier, const cv::Rect& part) const;

private:
    cv::Rect cellsOf(const cv::Rect& part) const;

    cv::Mat cells_;
    cv::Size frameSize_;
    int cellSide_ = 1;
    double brightness_ = 0;
};

} // namespace xfacekit

#endif
