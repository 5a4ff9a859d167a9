// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_FACE_POOL_HPP
#define XFACEKIT_VIDEO_FACE_POOL_HPP

#include "xfacekit/face_tracker.hpp"

#include <deque>

namespace xfacekit {

/// The values as floats with a mean of 0 and a norm of 1, so that a dot product is a correlation.
cv::Mat standardized(const cv::Mat& values);

/// The upright square about a face that is so many times as wide.
cv::Rect squareAround(const FacePose& pose, float sides);

/// A face in one frame, with what is needed to weigh it and to tell it from the face before.
struct FaceSample
{
    FaceSample(const Face& face, double time);

    /// Keeps the picture of the head too.
    void photograph(const cv::Mat& frame);

    Snapshot snapshot;
    double seconds;
    double sharpness; ///< The root mean square of the fine detail, which blur and darkness lower
    cv::Mat pattern;  ///< The coarse detail, standardized, which they hardly change
};

/// The evidence of a stretch of video in bounded memory: the sharpest sample from each of some equal parts.
class FacePool
{
public:
    bool empty() const { return samples_.empty(); }
    double firstSeen() const { return firstSeen_; }
    double lastSeen() const { return lastSeen_; }
    double span() const { return lastSeen_ - firstSeen_; }

    /// The median of the samples'.
    double sharpness() const;

    /// Whether the sample looks like the last few, as a face does from one frame to the next.
    bool isContinuedBy(const FaceSample& sample) const;

    /// The highest correlation of the sample's pattern with those of the last few.
    double correlationWith(const FaceSample& sample) const;

    /// Takes a sample that is later than the rest. Returns whether the evidence has changed.
    bool add(const FaceSample& sample);

    /// Takes in a pool that is later than this one.
    void append(const FacePool& later);

    const std::vector<FaceSample>& samples() const { return samples_; }
    std::vector<cv::Mat> crops() const;

private:
    long long partOf(const FaceSample& sample) const;
    bool keep(const FaceSample& sample);

    std::vector<FaceSample> samples_;
    std::deque<cv::Mat> lastPatterns_;
    double partSeconds_ = 0.125;
    double firstSeen_ = 0;
    double lastSeen_ = 0;
};

/// Picks up to `count` sharp samples that differ, the sharpest first.
std::vector<Snapshot> pickSnapshots(std::vector<FaceSample> samples, size_t count);

std::vector<cv::Mat> cropsOf(const std::vector<Snapshot>& snapshots);

} // namespace xfacekit

#endif
