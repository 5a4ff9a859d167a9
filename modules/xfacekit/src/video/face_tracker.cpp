// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/face_tracker.hpp"

#include "face_follower.hpp"
#include "face_pool.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

namespace xfacekit {
namespace {

/// A face that is seen for less makes no visit.
constexpr double kLeastVisitSeconds = 0.15;

/// A face that has changed abruptly is judged after so many seconds. If it leaves sooner without a name, it was
/// somebody turning away.
constexpr double kChangeSeconds = 0.8;

/// A changed face within so many times the threshold may be the person's turned head, and has so long to come back.
constexpr double kTurnedDoubt = 7;
constexpr double kReturnSeconds = 2;

/// Two people at one camera correlate between these. A change above is a head that turns, and one below is something
/// in front of it.
constexpr double kCoveredOnset = 0.1;
constexpr double kGradualOnset = 0.85;

/// A face with less than this share of another's sharpness is dull: dark or blurred. An unnamed dull face is
/// waited out for the longer time, and makes no visit of its own beside a sharp one in the shorter.
constexpr double kDullShare = 0.35;
constexpr double kDullWaitSeconds = 10;
constexpr double kDullVisitSeconds = 2;

/// Up to so many times the threshold, a changed face may still be the same person's.
constexpr double kDoubt = 2;

/// Frames that span so many seconds, and are within this share of the threshold, prove a name. It then outlasts
/// frames that show nobody, as when the head is turned. The share is small since a long visit has many tries.
constexpr double kProofSeconds = 0.4;
constexpr double kProofShare = 0.1;

/// Every so many seconds at most, a visit that is going on is judged again.
constexpr double kJudgingSeconds = 0.25;

constexpr int kRankedPeople = 5;
constexpr size_t kSnapshots = 4;

} // namespace

/// What a pool of faces says of who it shows.
struct PooledVerdict
{
    std::vector<std::pair<std::string, double>> nearest; ///< Names and distances, best first
    std::optional<std::string> name;

    double distance() const { return nearest.empty() ? DBL_MAX : nearest[0].second; }

    double distanceTo(const std::string& person) const
    {
        const auto found =
            std::ranges::find_if(nearest, [&](const auto& entry) { return entry.first == person; });
        return found != nearest.end() ? found->second : DBL_MAX;
    }
};

/// The frames of one track that are taken for one person's.
struct Stay
{
    FacePool pool;
    PooledVerdict verdict;
    std::vector<cv::Mat> proof; ///< The last crops that proved a name
    double judged = 0;          ///< When
    double seconds = 0;         ///< How long it has lasted, each frame standing for the time until the next
    bool stale = false;         ///< The pool has changed since
};

struct OpenVisit
{
    Stay current;
    Stay changed;     ///< The frames since the face last changed abruptly, until they are judged
    double onset = 0; ///< The correlation of the first of those with the frames before it
    bool confirmed = false;
};

class FaceTracker::Impl
{
public:
    explicit Impl(PhotoRecognizer model) : model_(std::move(model)), follower_(model_.finder()) {}

    std::vector<Match> track(const cv::Mat& frame, double seconds)
    {
        const bool looked = follower_.advance(frame, seconds);
        for (auto& [number, visit] : visits_)
            if (visit.current.seconds == 0)
                updateSeconds(visit.current);
        endLostVisits();
        std::vector<Match> matches;
        for (const auto& [number, track] : follower_.tracks())
        {
            if (!track.inView)
                continue;
            OpenVisit& visit = visits_[number];
            visit.confirmed = track.confirmed;
            if (looked)
            {
                FaceSample sample(track.face, seconds);
                sample.photograph(frame);
                see(visit, sample);
            }
            matches.push_back(matchOf(visit, track.face.box));
        }
        std::ranges::stable_sort(matches,
                                 [](const Match& a, const Match& b) { return a.box.area() > b.box.area(); });
        return matches;
    }

    void setModel(PhotoRecognizer model)
    {
        FaceFollower follower(model.finder());
        if (!cutsAlike(model.finder().options(), model_.finder().options()))
        {
            finish();
            follower_ = std::move(follower);
        }
        for (auto& [number, visit] : visits_)
            judge(visit.current);
        model_ = std::move(model);
        for (auto& [number, visit] : visits_)
        {
            Stay anew = visit.current;
            judge(anew);
            if (anew.verdict.name != visit.current.verdict.name)
            {
                close(visit);
                anew = std::exchange(visit.changed, {});
                judge(anew);
            }
            visit.current = std::move(anew);
            judge(visit.changed);
        }
    }

    void finish()
    {
        follower_.reset();
        endLostVisits();
    }

    std::vector<Visit> ended;

private:
    static bool cutsAlike(const FinderOptions& a, const FinderOptions& b)
    {
        return a.yunet == b.yunet && a.networkCrops == b.networkCrops;
    }

    /// A threshold that was set above the usual one gains no room beyond what the usual one has.
    bool isWithin(double thresholds, double distance) const
    {
        const bool roomy = !model_.recognizer()->hasScale() || distance < thresholds * kStrangerDistance;
        return distance < DBL_MAX && model_.accepts(roomy ? distance / thresholds : distance);
    }

    /// A video's first frame stands for a time that only the second tells.
    void updateSeconds(Stay& stay) const
    {
        if (!stay.pool.empty())
            stay.seconds = std::max(stay.seconds, stay.pool.span() + follower_.framePeriod());
    }

    void see(OpenVisit& visit, const FaceSample& sample)
    {
        const bool goesOn = continues(visit, sample);
        if (goesOn && !visit.changed.pool.empty() &&
            sample.sharpness < kDullShare * visit.changed.pool.sharpness())
            return; // A dull frame does not gainsay the sharp ones around it
        if (goesOn)
            visit.changed = {};
        Stay& stay = goesOn ? visit.current : visit.changed;
        const bool first = stay.pool.empty();
        if (first && !goesOn)
            visit.onset = visit.current.pool.correlationWith(sample);
        stay.stale |= stay.pool.add(sample);
        updateSeconds(stay);
        if (first || (stay.stale && sample.seconds - stay.judged >= kJudgingSeconds))
            judge(stay);
        if (!goesOn && visit.changed.seconds >= secondsToSettle(visit))
            settleChange(visit);
    }

    static bool isDuller(const Stay& a, const Stay& b)
    {
        return a.pool.sharpness() < kDullShare * b.pool.sharpness();
    }

    static bool hasDulled(const OpenVisit& visit)
    {
        return !visit.changed.verdict.name && isDuller(visit.changed, visit.current);
    }

    static bool hasTurned(const OpenVisit& visit)
    {
        return visit.current.verdict.name && visit.onset > kGradualOnset;
    }

    double secondsToSettle(const OpenVisit& visit) const
    {
        if (hasDulled(visit))
            return kDullWaitSeconds;
        const std::optional<std::string>& name = visit.current.verdict.name;
        const PooledVerdict& changed = visit.changed.verdict;
        const bool mayReturn = name && !changed.name &&
                               (hasTurned(visit) || visit.onset < kCoveredOnset ||
                                isWithin(kTurnedDoubt, changed.distanceTo(*name)));
        return mayReturn ? kReturnSeconds : kChangeSeconds;
    }

    /// For an unnamed changed face that leaves.
    static double secondsToBeAVisit(const OpenVisit& visit)
    {
        return hasDulled(visit) ? kDullVisitSeconds : hasTurned(visit) ? kReturnSeconds : kChangeSeconds;
    }

    PooledVerdict verdictOn(const std::vector<cv::Mat>& crops) const
    {
        PooledVerdict verdict;
        const cv::face::GalleryRecognizer& recognizer = *model_.recognizer();
        if (crops.empty() || recognizer.empty())
            return verdict;
        std::vector<int> labels;
        std::vector<double> distances;
        recognizer.predictPooled(crops, kRankedPeople, labels, distances);
        for (size_t i = 0; i < labels.size(); ++i)
            verdict.nearest.emplace_back(nameOf(recognizer, labels[i]), distances[i]);
        if (isWithin(1, verdict.distance()))
            verdict.name = verdict.nearest[0].first;
        return verdict;
    }

    void judge(Stay& stay) const
    {
        stay.verdict = verdictOn(stay.pool.crops());
        if (stay.pool.span() >= kProofSeconds && model_.accepts(stay.verdict.distance() / kProofShare))
            stay.proof = stay.pool.crops();
        else if (!stay.verdict.name && !stay.proof.empty())
            stay.verdict = verdictOn(stay.proof);
        stay.judged = stay.pool.lastSeen();
        stay.stale = false;
    }

    /// A face goes on with a visit if it looks as it just did, or if a quick move has left it the same person's.
    bool continues(const OpenVisit& visit, const FaceSample& sample) const
    {
        const Stay& stay = visit.current;
        if (stay.pool.empty() || stay.pool.isContinuedBy(sample))
            return true;
        if (!stay.verdict.name)
            return false;
        // A changed face has many tries, so it must earn the name outright.
        const PooledVerdict own = verdictOn({sample.snapshot.face.crop});
        return visit.changed.pool.empty() ? mayShow(own, *stay.verdict.name) : own.name == stay.verdict.name;
    }

    bool mayShow(const PooledVerdict& verdict, const std::string& name) const
    {
        return verdict.name ? verdict.name == name : isWithin(kDoubt, verdict.distanceTo(name));
    }

    bool showOnePerson(const Stay& earlier, const Stay& later) const
    {
        if (!earlier.verdict.name && earlier.seconds < kDullVisitSeconds && isDuller(earlier, later))
            return true;
        if (earlier.verdict.name)
            return mayShow(later.verdict, *earlier.verdict.name);
        if (later.verdict.name) // A face that comes into view has often not yet turned to the camera
            return earlier.seconds < kProofSeconds || mayShow(earlier.verdict, *later.verdict.name);
        for (const Snapshot& a : pickSnapshots(earlier.pool.samples(), kSnapshots))
            for (const Snapshot& b : pickSnapshots(later.pool.samples(), 2))
                if (isWithin(1, model_.recognizer()->compare(a.face.crop, b.face.crop)))
                    return true;
        return false;
    }

    /// Joins the changed face to the visit, or ends the visit and starts the changed face's.
    void settleChange(OpenVisit& visit)
    {
        Stay changed = std::exchange(visit.changed, {});
        judge(visit.current);
        judge(changed);
        if (showOnePerson(visit.current, changed))
        {
            visit.current.pool.append(changed.pool);
            updateSeconds(visit.current);
            judge(visit.current);
        }
        else
        {
            close(visit);
            visit.current = std::move(changed);
        }
    }

    Match matchOf(const OpenVisit& visit, const cv::Rect& box) const
    {
        const PooledVerdict& usual = visit.current.verdict;
        const bool inDoubt = visit.changed.seconds >= kLeastVisitSeconds &&
                             (!hasDulled(visit) || visit.changed.seconds >= kDullVisitSeconds) &&
                             !(usual.name && mayShow(visit.changed.verdict, *usual.name));
        const Stay& shown = inDoubt ? visit.changed : visit.current;
        const PooledVerdict& verdict = shown.verdict;
        return {box, verdict.nearest.empty() ? "" : verdict.nearest[0].first, verdict.distance(),
                verdict.name && shown.seconds >= kLeastVisitSeconds};
    }

    void endLostVisits()
    {
        for (auto entry = visits_.begin(); entry != visits_.end();)
        {
            OpenVisit& visit = entry->second;
            if (follower_.tracks().contains(entry->first))
            {
                ++entry;
                continue;
            }
            if (!visit.changed.pool.empty() &&
                (visit.changed.seconds >= secondsToBeAVisit(visit) || visit.changed.verdict.name ||
                 visit.current.seconds < kLeastVisitSeconds))
                settleChange(visit);
            judge(visit.current);
            close(visit);
            entry = visits_.erase(entry);
        }
    }

    void close(const OpenVisit& visit)
    {
        const Stay& stay = visit.current;
        if (stay.seconds >= kLeastVisitSeconds && (visit.confirmed || stay.verdict.name))
            ended.push_back({stay.verdict.name,
                             stay.pool.firstSeen(),
                             stay.pool.lastSeen(),
                             stay.verdict.distance(),
                             pickSnapshots(stay.pool.samples(), kSnapshots),
                             {}});
    }

    PhotoRecognizer model_;
    FaceFollower follower_;
    std::map<int, OpenVisit> visits_; ///< By the number of the track
};

FaceTracker::FaceTracker(PhotoRecognizer model) : impl_(std::make_unique<Impl>(std::move(model))) {}

FaceTracker::~FaceTracker() = default;
FaceTracker::FaceTracker(FaceTracker&&) noexcept = default;
FaceTracker& FaceTracker::operator=(FaceTracker&&) noexcept = default;

std::vector<Match> FaceTracker::track(const cv::Mat& frame, double seconds)
{
    const bool plain = frame.empty() || frame.type() == CV_8UC1 || frame.type() == CV_8UC3;
    return impl_->track(plain ? frame : cv::face::convertToEightBits(frame), seconds);
}

void FaceTracker::setModel(PhotoRecognizer model)
{
    impl_->setModel(std::move(model));
}

void FaceTracker::finish()
{
    impl_->finish();
}

std::vector<Visit> FaceTracker::takeVisits()
{
    return std::exchange(impl_->ended, {});
}

} // namespace xfacekit
