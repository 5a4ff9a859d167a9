// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "face_follower.hpp"

#include "face_pool.hpp"
#include "xfacekit/photo_file.hpp"

#include <algorithm>
#include <tuple>

namespace xfacekit {
namespace {

// The least seconds between looks at the faces, between searches of what has changed, and of the whole frame.
constexpr double kLookSeconds = 0.05;
constexpr double kSearchSeconds = 0.19;
constexpr double kWholeSearchSeconds = 3;

/// A face is lost after so many seconds away, or so many in which darkness or blur hides it.
constexpr double kLostSeconds = 1;
constexpr double kHiddenSeconds = 10;

/// A break between two frames is longer than this, and this many times as long as the frames before it.
constexpr double kBreakSeconds = 3;
constexpr double kBreakPeriods = 3;

/// A frame with less than this share of the brightness just before it is passed over, as in flicker.
constexpr double kDarkShare = 0.25;
constexpr double kFlickerSeconds = 0.5;

/// The mean grey level below which a face that is not found may well be there.
constexpr double kDarkLevel = 16;

/// A head spans so many sides of its face.
constexpr float kHeadSides = 1.6F;

/// A face that is never clear must be found in this share of the looks, over so many seconds.
constexpr double kSteadyShare = 0.75;
constexpr double kSteadySeconds = 1;

void sight(FaceFollower::Track& track, const Face& face, const MotionMap& scene, double seconds)
{
    if (++track.sightings == 1)
        track.firstSeen = seconds;
    track.face = face;
    track.scene = scene;
    track.lastSeen = seconds;
    track.inView = true;
    track.confirmed |= face.clear || (seconds - track.firstSeen >= kSteadySeconds &&
                                      track.sightings >= kSteadyShare * track.looks);
}

float separation(const FacePose& a, const FacePose& b)
{
    return static_cast<float>(cv::norm(a.centre - b.centre)) / std::max(a.side, b.side);
}

} // namespace

FaceFollower::FaceFollower(FaceFinder finder) : finder_(std::move(finder))
{
    if (finder_.options().cropped)
        CV_Error(cv::Error::StsBadArg,
                 "the model takes cropped faces; for video, train it on photos as whole ones");
}

bool FaceFollower::advance(const cv::Mat& frame, double seconds)
{
    if (frame.empty() || !std::isfinite(seconds))
        CV_Error(cv::Error::StsBadArg, "a frame must have pixels, and a time in seconds");
    keepTime(frame.size(), seconds);
    if (seconds < nextLook_)
        return false;
    const MotionMap scene(frame);
    if (isDark(scene, seconds))
        return false;
    // Every other look waits one frame longer, so that the looks do not fall in step with a flicker.
    oddLook_ = !oddLook_;
    nextLook_ = seconds + kLookSeconds + (oddLook_ && framePeriod_ < kLookSeconds ? framePeriod_ : 0);
    associate(findFaces(frame, scene, seconds), scene, seconds);

    for (auto entry = tracks_.begin(); entry != tracks_.end();)
    {
        Track& track = entry->second;
        if (track.inView ||
            (seconds - track.lastSeen < kHiddenSeconds &&
             (scene.brightness() < kDarkLevel || scene.looksAsIn(track.scene, track.face.box))))
            track.lastPresent = seconds;
        entry = seconds - track.lastPresent > kLostSeconds ? tracks_.erase(entry) : std::next(entry);
    }
    return true;
}

void FaceFollower::reset()
{
    tracks_.clear();
    framePeriod_ = 0;
    oddLook_ = false;
    lastFrame_ = nextLook_ = lastSearch_ = lastWholeSearch_ = lastBright_ = kNever;
}

void FaceFollower::keepTime(const cv::Size& frameSize, double seconds)
{
    const double step = seconds - lastFrame_;
    const bool interrupted =
        framePeriod_ > 0 ? step > std::max(kBreakSeconds, kBreakPeriods * framePeriod_) : std::isinf(step);
    if (interrupted || step < 0 || frameSize != frameSize_)
        reset();
    else
        framePeriod_ = step;
    frameSize_ = frameSize;
    lastFrame_ = seconds;
}

bool FaceFollower::isDark(const MotionMap& scene, double seconds)
{
    if (scene.brightness() < kDarkShare * usualBrightness_ && seconds - lastBright_ < kFlickerSeconds)
        return true;
    usualBrightness_ = scene.brightness();
    lastBright_ = seconds;
    return false;
}

std::vector<Face> FaceFollower::findFaces(const cv::Mat& frame, const MotionMap& scene, double seconds)
{
    std::vector<Face> before;
    size_t inView = 0;
    for (const auto& [number, track] : tracks_)
    {
        before.push_back(track.face);
        inView += track.inView ? 1 : 0;
    }
    std::vector<Face> faces = before.empty() ? before : finder_.follow(frame, before);
    if (faces.size() >= inView && seconds - lastSearch_ < kSearchSeconds)
        return faces;

    std::vector<cv::Rect> parts = {{{}, frameSize_}};
    if (seconds - lastWholeSearch_ >= kWholeSearchSeconds)
        lastWholeSearch_ = seconds;
    else
    {
        std::vector<cv::Rect> heads;
        heads.reserve(faces.size());
        for (const Face& face : faces)
            heads.push_back(squareAround(face.pose, kHeadSides));
        parts = scene.changesSince(searched_, heads);
    }
    if (parts.empty())
        return faces;
    searched_ = scene;
    lastSearch_ = seconds;
    return finder_.follow(frame, faces, parts);
}

/// Pairs faces with tracks, the nearest first. A face that is left over starts a track.
void FaceFollower::associate(const std::vector<Face>& faces, const MotionMap& scene, double seconds)
{
    std::vector<std::tuple<double, int, size_t>> pairs;
    for (auto& [number, track] : tracks_)
    {
        track.inView = false;
        ++track.looks;
        const double reach = 1 + 2 * std::min(seconds - track.lastSeen, 1.0);
        for (size_t i = 0; i < faces.size(); ++i)
        {
            const FacePose& pose = faces[i].pose;
            const double gap =
                separation(track.face.pose, pose) + 2 * std::abs(std::log(track.face.pose.side / pose.side));
            if (gap < reach)
                pairs.emplace_back(gap, number, i);
        }
    }
    std::ranges::sort(pairs);
    std::vector<bool> taken(faces.size());
    const auto assign = [&](int number, size_t i) {
        sight(tracks_[number], faces[i], scene, seconds);
        taken[i] = true;
    };
    for (const auto& [gap, number, i] : pairs)
        if (!taken[i] && !tracks_[number].inView)
            assign(number, i);
    for (size_t i = 0; i < faces.size(); ++i)
        if (!taken[i])
            assign(nextNumber_++, i);
}

} // namespace xfacekit
