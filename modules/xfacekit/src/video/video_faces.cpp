// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/video_faces.hpp"

#include "connection.hpp"
#include "face_follower.hpp"
#include "face_pool.hpp"
#include "xfacekit/video_source.hpp"

#include <algorithm>
#include <set>

namespace xfacekit {
namespace {

constexpr size_t kFramesToEnrol = 8;
constexpr double kPosingSeconds = 5;
constexpr double kWaitingSeconds = 30;

/// Bounds the memory of a long video. The least prominent shots go first.
constexpr size_t kMostShots = 64;

/// The main face is so many times as prominent as any other that is in view with it.
constexpr double kStandsOut = 1.5;

/// A shot that is nearer than this to the person's other shots is theirs.
constexpr double kSamePerson = 2 * kStrangerDistance;

/// Where no shot has this share of the prominence, the video is cut from several scenes of the person. Their
/// looks may differ widely, so each shot of the main track with half the first one's prominence is trusted.
constexpr double kMontageShare = 1.0 / 3;

/// A stretch in which one track's face changes only little by little, so that it is surely one person's.
struct Shot
{
    int track = 0;
    FacePool pool;
    double prominence = 0; ///< The face's area, summed over its frames
};

bool overlapInTime(const Shot& a, const Shot& b)
{
    return a.track != b.track && a.pool.firstSeen() <= b.pool.lastSeen() &&
           b.pool.firstSeen() <= a.pool.lastSeen();
}

bool isMoreProminent(const Shot& a, const Shot& b)
{
    return a.prominence > b.prominence;
}

void addToShots(std::vector<Shot>& shots, int track, const FaceSample& sample)
{
    auto shot = std::ranges::find_if(shots, [&](const Shot& earlier) {
        return earlier.track == track && earlier.pool.isContinuedBy(sample);
    });
    if (shot == shots.end())
    {
        if (shots.size() == kMostShots)
            shots.erase(std::ranges::max_element(shots, isMoreProminent));
        shot = shots.insert(shots.end(), {track, {}, 0});
    }
    shot->pool.add(sample);
    shot->prominence += sample.snapshot.face.box.area();
}

/// Returns the most prominent first.
std::vector<Shot> shotsOf(const std::string& source, const FaceFinder& finder, std::string& damage)
{
    FaceFollower follower(finder);
    double deadline = steadySeconds() + kWaitingSeconds;
    bool live = false;
    SourceOptions options;
    options.colour = finder.options().networkCrops;
    options.stopRequested = [&] { return live && steadySeconds() > deadline; };
    VideoSource video(source, options);
    live = video.isLive();

    std::vector<Shot> shots;
    std::set<int> confirmed;
    while (const std::optional<Frame> frame = video.read())
    {
        if (!follower.advance(frame->image, frame->seconds))
            continue;

        for (const auto& [number, track] : follower.tracks())
        {
            if (track.inView)
                addToShots(shots, number, FaceSample(track.face, frame->seconds));
            if (track.confirmed && confirmed.insert(number).second && confirmed.size() == 1)
                deadline = steadySeconds() + kPosingSeconds;
        }
    }
    damage = video.damage();
    std::erase_if(shots, [&](const Shot& shot) { return !confirmed.contains(shot.track); });
    std::ranges::stable_sort(shots, isMoreProminent);
    return shots;
}

/// Returns the shots of the most prominent track, and those of others that cannot be a bystander's.
std::vector<Shot> withoutBystanders(const std::vector<Shot>& shots)
{
    std::map<int, double> prominence;
    for (const Shot& shot : shots)
        prominence[shot.track] += shot.prominence;
    const int main =
        std::ranges::max_element(prominence, [](auto a, auto b) { return a.second < b.second; })->first;
    std::vector<Shot> kept;
    for (const Shot& shot : shots)
    {
        const bool beside = std::ranges::any_of(
            shots, [&](const Shot& other) { return other.track == main && overlapInTime(shot, other); });
        if (beside && kStandsOut * prominence[shot.track] > prominence[main])
            CV_Error(cv::Error::StsBadArg, "it shows several faces, and none stands out");
        if (!beside)
            kept.push_back(shot);
    }
    std::ranges::stable_partition(kept, [&](const Shot& shot) { return shot.track == main; });
    return kept;
}

/// How many of the first shots are the person's without proof.
size_t countTrusted(const std::vector<Shot>& shots)
{
    double total = 0;
    for (const Shot& shot : shots)
        total += shot.prominence;
    const Shot& first = shots.front();
    if (first.prominence >= kMontageShare * total)
        return 1;
    return std::count_if(shots.begin(), shots.end(), [&](const Shot& shot) {
        return shot.track == first.track && 2 * shot.prominence >= first.prominence;
    });
}

/// Returns the trusted shots, and those that prove to show the same person.
std::vector<Shot> ofOnePerson(std::vector<Shot> shots)
{
    const auto judge = cv::face::createRecognizer(kDefaultAlgorithm);
    const auto matches = [&](const Shot& shot) {
        std::vector<int> labels;
        std::vector<double> distances;
        judge->predictPooled(shot.pool.crops(), 1, labels, distances);
        return distances.at(0) < kSamePerson;
    };
    auto learned = shots.begin();
    auto proven = learned + countTrusted(shots);
    while (learned != proven && proven != shots.end())
    {
        for (; learned != proven; ++learned)
        {
            const std::vector<cv::Mat> crops =
                cropsOf(pickSnapshots(learned->pool.samples(), kFramesToEnrol));
            judge->update(crops, std::vector<int>(crops.size()));
        }
        proven = std::stable_partition(proven, shots.end(), matches);
    }
    shots.erase(proven, shots.end());
    return shots;
}

void addFramesThatDiffer(const std::vector<FaceSample>& samples, std::vector<Face>& faces)
{
    for (const Snapshot& snapshot : pickSnapshots(samples, kFramesToEnrol))
        faces.push_back(snapshot.face);
}

std::vector<Face> chooseFrames(const std::vector<Shot>& shots, FacesOf whom)
{
    std::vector<Face> faces;
    if (shots.empty() || whom == FacesOf::kEverybody)
    {
        for (const Shot& shot : shots)
            addFramesThatDiffer(shot.pool.samples(), faces);
        return faces;
    }
    std::vector<FaceSample> samples;
    for (const Shot& shot : ofOnePerson(withoutBystanders(shots)))
        samples.insert(samples.end(), shot.pool.samples().begin(), shot.pool.samples().end());
    addFramesThatDiffer(samples, faces);
    return faces;
}

} // namespace

SearchedFile searchVideo(const std::string& source, const FaceFinder& finder, FacesOf whom)
{
    try
    {
        std::string damage;
        const std::vector<Shot> shots = shotsOf(source, finder, damage);
        return {chooseFrames(shots, whom), damage.empty() ? "" : "part of it, since it " + damage, true};
    }
    catch (const cv::Exception& error)
    {
        // The caller names the source.
        const std::string name = withoutSecrets(source) + ": ";
        return {{}, error.err.substr(error.err.starts_with(name) ? name.size() : 0), true};
    }
}

} // namespace xfacekit
