// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FACE_TRACKER_HPP
#define XFACEKIT_FACE_TRACKER_HPP

#include "xfacekit/photo_recognizer.hpp"

#include <memory>

namespace xfacekit {

/// A face as one frame showed it.
struct Snapshot
{
    Face face;
    cv::Mat picture; ///< The head and a margin, in which a finder finds the face again
};

/// A stretch of a video in which one person was in view.
struct Visit
{
    std::optional<std::string> name; ///< None for a stranger
    double firstSeen = 0;
    double lastSeen = 0;
    double distance = 0; ///< From its frames, as one probe, to the nearest person. DBL_MAX if there is nobody
    std::vector<Snapshot> snapshots; ///< A few sharp frames that differ, the sharpest first
    std::string folder;              ///< Where watch() has saved a stranger's pictures, or empty
};

/// Follows faces through the frames of a video, and decides each visit from all of its frames together.
class FaceTracker
{
public:
    /// Throws if the model takes cropped faces, since it cannot find them in a frame.
    explicit FaceTracker(PhotoRecognizer model);
    ~FaceTracker();
    FaceTracker(FaceTracker&& other) noexcept;
    FaceTracker& operator=(FaceTracker&& other) noexcept;

    /// Returns the faces of the next frame, largest first, each with what its visit says so far.
    /// A step back in time, or a long break in the frames, ends the visits.
    std::vector<Match> track(const cv::Mat& frame, double seconds);

    /// Goes on with another model. Only the visits to which it gives another name end here.
    void setModel(PhotoRecognizer model);

    /// Ends the visits that are still going on.
    void finish();

    /// Hands over the visits that have ended since the last call.
    std::vector<Visit> takeVisits();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace xfacekit

#endif
