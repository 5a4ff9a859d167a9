// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/face_tracker.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace xfacekit {
namespace {

/// Between searches of the whole frame, faces are only followed.
constexpr int kSearchEvery = 6;

constexpr size_t kRecentFrames = 9;
constexpr std::ptrdiff_t kFramesToAgree = 3;

/// A face that has a name keeps it up to this many times the threshold, so that it does not flicker there.
constexpr double kLeeway = 1.1;

/// A face that is out of sight for longer starts a new visit.
constexpr double kLostSeconds = 1;

std::ptrdiff_t votesFor(const std::deque<Visit>& glimpses, const std::optional<std::string>& name)
{
    return std::count_if(glimpses.begin(), glimpses.end(),
                         [&](const Visit& glimpse) { return glimpse.name == name; });
}

void extend(Visit& visit, const Visit& glimpse)
{
    if (glimpse.name != visit.name)
        return;
    visit.firstSeen = std::min(visit.firstSeen, glimpse.firstSeen);
    visit.lastSeen = std::max(visit.lastSeen, glimpse.lastSeen);
    visit.distance = std::min(visit.distance, glimpse.distance);
}

} // namespace

FaceTracker::FaceTracker(PhotoRecognizer model) : model_(std::move(model))
{
    if (model_.finder().options().cropped)
        CV_Error(cv::Error::StsBadArg,
                 "the model takes cropped faces; for video, train it on photos as whole ones");
}

std::vector<Match> FaceTracker::track(const cv::Mat& frame, double seconds)
{
    if (model_.recognizer()->empty())
        return {};
    const std::vector<Face> faces = findFaces(frame);
    std::vector<Match> matches = model_.match(faces);
    for (Track& track : tracks_)
        track.inView = false;

    for (Match& match : matches)
    {
        const Face& face = *std::find_if(faces.begin(), faces.end(),
                                         [&](const Face& found) { return found.box == match.box; });
        Track& track = trackOf(face);
        track.face = face;
        track.lastSeen = seconds;
        track.inView = true;
        const bool keepsName = track.visit && track.visit->name == match.nearest &&
                               match.distance < kLeeway * thresholdOf(*model_.recognizer());
        steady(track, {match.accepted || keepsName ? std::optional(match.nearest) : std::nullopt, seconds,
                       seconds, match.distance});
        match.accepted = track.visit && track.visit->name;
        if (match.accepted)
            match.nearest = track.visit->name.value();
    }
    endTracksBefore(seconds - kLostSeconds);
    return matches;
}

void FaceTracker::finish()
{
    endTracksBefore(std::numeric_limits<double>::infinity());
}

std::vector<Visit> FaceTracker::takeVisits()
{
    return std::exchange(ended_, {});
}

std::vector<Face> FaceTracker::findFaces(const cv::Mat& frame)
{
    if (--framesUntilSearch_ > 0)
    {
        std::vector<Face> before;
        for (const Track& track : tracks_)
            before.push_back(track.face);
        std::vector<Face> faces = model_.finder().follow(frame, before);
        const auto inView =
            std::count_if(tracks_.begin(), tracks_.end(), [](const Track& track) { return track.inView; });
        if (faces.size() >= static_cast<size_t>(inView))
            return faces;
    }
    framesUntilSearch_ = kSearchEvery;
    return model_.finder().find(frame);
}

/// Returns the nearest track that no other face of this frame has taken, or a new one.
FaceTracker::Track& FaceTracker::trackOf(const Face& face)
{
    Track* nearest = nullptr;
    double reach = face.pose.side;
    for (Track& track : tracks_)
    {
        const double gap = cv::norm(track.face.pose.centre - face.pose.centre) +
                           std::abs(track.face.pose.side - face.pose.side);
        if (!track.inView && gap < reach)
        {
            nearest = &track;
            reach = gap;
        }
    }
    return nearest != nullptr ? *nearest : tracks_.emplace_back();
}

void FaceTracker::steady(Track& track, const Visit& glimpse)
{
    track.recent.push_back(glimpse);
    if (track.recent.size() > kRecentFrames)
        track.recent.pop_front();

    const std::ptrdiff_t votes = votesFor(track.recent, glimpse.name);
    if (votes >= kFramesToAgree && (!track.visit || votes > votesFor(track.recent, track.visit->name)))
    {
        Visit next = glimpse;
        for (const Visit& earlier : track.recent)
            if (!track.visit || earlier.firstSeen > track.visit->lastSeen)
                extend(next, earlier);
        if (track.visit)
            ended_.push_back(*track.visit);
        track.visit = next;
    }
    else if (track.visit)
        extend(*track.visit, glimpse);
}

void FaceTracker::endTracksBefore(double seconds)
{
    const auto lost = std::stable_partition(tracks_.begin(), tracks_.end(),
                                            [&](const Track& track) { return track.lastSeen >= seconds; });
    for (auto track = lost; track != tracks_.end(); ++track)
        if (track->visit)
            ended_.push_back(*track->visit);
    tracks_.erase(lost, tracks_.end());
}

} // namespace xfacekit
