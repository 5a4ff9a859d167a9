// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_FACE_FOLLOWER_HPP
#define XFACEKIT_VIDEO_FACE_FOLLOWER_HPP

#include "motion_map.hpp"
#include "xfacekit/face_finder.hpp"

#include <limits>
#include <map>

namespace xfacekit {

/// Keeps track of where the faces of a video are, whoever they are. It follows the faces that it has, and
/// searches for new ones only where the picture has changed.
class FaceFollower
{
public:
    struct Track
    {
        Face face;
        double firstSeen = 0;
        double lastSeen = 0;
        double lastPresent = 0; ///< Seen, or hidden only by darkness or blur
        bool inView = true;     ///< Found at the last look
        MotionMap scene;        ///< The frame of lastSeen
        int looks = 1;
        int sightings = 0;
        bool confirmed = false; ///< Seen clearly or steadily, as a pattern on a shirt or a wall is not
    };

    /// Throws if the finder takes cropped faces.
    explicit FaceFollower(FaceFinder finder);

    /// Takes the next frame. Returns whether it was looked at, which not every frame of a fast video is.
    bool advance(const cv::Mat& frame, double seconds);

    /// By a number that is never used again.
    const std::map<int, Track>& tracks() const { return tracks_; }

    /// The seconds between frames, lately.
    double framePeriod() const { return framePeriod_; }

    /// Forgets the tracks and the frames.
    void reset();

private:
    static constexpr double kNever = -std::numeric_limits<double>::infinity();

    void keepTime(const cv::Size& frameSize, double seconds);
    bool isDark(const MotionMap& scene, double seconds);
    std::vector<Face> findFaces(const cv::Mat& frame, const MotionMap& scene, double seconds);
    void associate(const std::vector<Face>& faces, const MotionMap& scene, double seconds);

    FaceFinder finder_;
    std::map<int, Track> tracks_;
    int nextNumber_ = 0;

    cv::Size frameSize_;
    double framePeriod_ = 0;
    double lastFrame_ = kNever;
    double nextLook_ = kNever;
    bool oddLook_ = false;
    double lastSearch_ = kNever;
    double lastWholeSearch_ = kNever;
    MotionMap searched_; ///< The frame of lastSearch_
    double lastBright_ = kNever;
    double usualBrightness_ = 0;
};

} // namespace xfacekit

#endif
