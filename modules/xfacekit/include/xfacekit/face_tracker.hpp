// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FACE_TRACKER_HPP
#define XFACEKIT_FACE_TRACKER_HPP

#include "xfacekit/photo_recognizer.hpp"

#include <deque>

namespace xfacekit {

/// A stretch of a video in which one face bore one name.
struct Visit
{
    std::optional<std::string> name; ///< None for a stranger
    double firstSeen = 0;
    double lastSeen = 0;
    double distance = 0; ///< The least of its frames
};

/// Follows faces through the frames of a video, and gives each the name that most of its recent frames gave.
class FaceTracker
{
public:
    /// Throws if the model takes cropped faces, since it cannot find them in a frame.
    explicit FaceTracker(PhotoRecognizer model);

    /// Returns the faces of the next frame. A face is not accepted until a few frames agree on it.
    /// While nobody is enrolled, there are none.
    std::vector<Match> track(const cv::Mat& frame, double seconds);

    /// Ends the visits that are still going on.
    void finish();

    /// Hands over the visits that have ended since the last call.
    std::vector<Visit> takeVisits();

private:
    struct Track
    {
        Face face;
        double lastSeen = 0;
        bool inView = true;
        std::deque<Visit> recent; ///< What each of the last frames said
        std::optional<Visit> visit;
    };

    std::vector<Face> findFaces(const cv::Mat& frame);
    Track& trackOf(const Face& face);
    void steady(Track& track, const Visit& glimpse);
    void endTracksBefore(double seconds);

    PhotoRecognizer model_;
    std::vector<Track> tracks_;
    std::vector<Visit> ended_;
    int framesUntilSearch_ = 0;
};

} // namespace xfacekit

#endif
