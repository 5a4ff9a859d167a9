// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// One box from a cascade is too unsteady to crop by. The mean of all windows that accept a face, over a fan
// of tilts and sizes, gives its pose about as well as a landmark network does. Their number, with those of
// a profile cascade and an eye cascade, tells a face from a false alarm.

#include "haar_search.hpp"
#include "votes.hpp"

#include <array>

namespace xfacekit {
namespace {

/// The sides in pixels of the views in which each cascade's window moves.
constexpr int kFaceView = 26;
constexpr int kProfileView = 30;
constexpr int kEyeView = 28;

/// A fan of views spans this tilt each way, and this range of sizes.
constexpr float kFanTilt = 30 * kDegree;
constexpr float kFanOctaves = 0.85F;

/// The side of the fan's middle window, and of the face, for each side of the mean pose. The second is measured,
/// and keeps the frame that models were trained in.
constexpr float kFaceWindowFactor = 1.02F;
constexpr float kProfileWindowFactor = 1.15F;
constexpr float kSideFactor = 1.074F;

/// Where the eye cascade finds the eye on the photo's right, in sides from the centre of the face.
const cv::Point2f kEye(0.1785F, -0.139F);

/// The side of the face in the eyes' views: the largest, and its ratio to the next.
constexpr float kFacePixelsForEyes = 105;
constexpr float kEyeSizeRatio = 1.08F;

/// The weight of an eye's votes that is enough to align by.
constexpr float kSeenEye = 20;

/// A face with few frontal windows must show both eyes plainly, as over a mask, or a plain profile.
constexpr int kFewWindows = 4;
constexpr float kPlainEye = 600;
constexpr int kPlainProfile = 6;

/// The evidence is a weighted sum, whose weights were rounded from a logistic regression of faces against
/// false alarms. A frontal face has about 30.
constexpr float kEyeWeight = 0.44F;
constexpr float kCertainEvidence = 16;

struct Strictness
{
    Softness search;
    size_t mostGuesses;
    Softness firstLook; ///< It has the early stages alone, centres the fan, and ends most false alarms
    Softness closeLook;
    int windowsOfFirstLook;
    float frontalWeight, profileWeight, evidence;
};

/// A face gains about 2 in score at each stage, and most other windows lose. So the search's rising floor drops
/// them three stages sooner than the stages' own thresholds do. The close looks keep OpenCV's thresholds.
constexpr Strictness kUsual{
    {20, 0.4F, 0.8F, 0.72F}, SIZE_MAX, {12, 0, 0, 0}, {20, 0, 0, 0}, 7, 1.42F, 1.4F, 8.5F};
constexpr Strictness kLenient{{12, 1, -0.3F, 0.3F}, 6, {12, 0.6F, 0, 0}, {20, 0.6F, 0, 0}, 3, 0.3F, 2, 8};

/// A photo has fewer places for a large false alarm than for a small one, so a face needs less evidence
/// as its side grows beyond this share of the photo's.
constexpr float kProminentShare = 1.F / 16;
constexpr float kProminenceWeight = 1.1F;

using Views = std::array<View, kMostLanes>;
using Eyes = std::array<Votes, 2>; ///< On the photo's left and right

/// Calls `vote(view's index, window)` for each accepted window.
template <typename Vote>
void scanViews(const StackScanner& scanner, const Pyramid& photo, const Views& views, const Vote& vote)
{
    std::array<cv::Mat, kMostLanes> images;
    std::transform(views.begin(), views.end(), images.begin(),
                   [&](const View& view) { return photo.render(view); });
    cv::Mat stack;
    cv::merge(images, stack);
    for (const Window& window : scanner.scan(stack, 1))
    {
        const cv::Rect square(window.corner, cv::Size(kWindow, kWindow));
        vote(window.image, Detection{views[window.image].toPhoto(square), window.score});
    }
}

/// Adds the windows of a fan of views around the pose. The sizes of `fan` 0 and 1 fill each other's gaps.
void voteOnFace(const StackScanner& scanner, const Pyramid& photo, const FacePose& pose, float windowFactor,
                int fan, Votes& votes)
{
    constexpr int kPairs = kMostLanes / 2;
    const auto share = [](int step) { return (static_cast<float>(step % kPairs) + 0.5F) / kPairs; };
    Views views;
    for (int lane = 0; lane < kMostLanes; ++lane)
    {
        const int pair = lane / 2;
        const float size = windowFactor * std::exp2((share(3 * pair + 4 * fan + 2) - 0.5F) * kFanOctaves);
        View& view = views[lane] = View::of(pose, kWindow / size, {scanner.side(), scanner.side()});
        view.mirrored = lane % 2 != 0; // No cascade is symmetric
        view.tilt += (view.mirrored ? kFanTilt : -kFanTilt) * share(pair);
    }
    scanViews(scanner, photo, views, [&](int /*lane*/, const Detection& window) {
        votes.add({window.pose, window.strength * window.strength});
    });
}

Eyes voteOnEyes(const StackScanner& scanner, const Pyramid& photo, const FacePose& face)
{
    Views views;
    float facePixels = kFacePixelsForEyes;
    for (int lane = 0; lane < kMostLanes; ++lane)
    {
        View& view = views[lane] = View::of(face, facePixels, {scanner.side(), scanner.side()});
        view.mirrored = lane % 2 != 0;
        view.centre = pointOn(face, {view.mirrored ? kEye.x : -kEye.x, kEye.y});
        if (view.mirrored)
            facePixels /= kEyeSizeRatio;
    }
    Eyes eyes;
    scanViews(scanner, photo, views, [&](int lane, const Detection& window) { eyes[lane % 2].add(window); });
    return eyes;
}

/// The eyes and the face's windows err independently, so a pose between the two beats either.
FacePose alignByEyes(FacePose face, cv::Point2f left, cv::Point2f right)
{
    const cv::Point2f line = right - left;
    face.centre += 0.6F * ((left + right) / 2 - pointOn(face, {0, kEye.y}));
    face.side *= std::pow(std::hypot(line.x, line.y) / (2 * kEye.x * face.side), 0.3F);
    face.tilt += 0.6F * std::remainder(std::atan2(line.y, line.x) - face.tilt, 360 * kDegree);
    return face;
}

float allowanceFor(const FacePose& face, cv::Size2f photo)
{
    const float prominence = face.side / (kProminentShare * std::sqrt(photo.area()));
    return kProminenceWeight * std::log(std::max(prominence, 1.F));
}

struct Cascades
{
    Cascade frontal = Cascade::read(cascadeFile("haarcascade_frontalface_alt2.xml"));
    Cascade profile = Cascade::read(cascadeFile("haarcascade_profileface.xml"));
    Cascade eye = Cascade::read(cascadeFile("haarcascade_righteye_2splits.xml"));
};

class HaarDetector : public Detector
{
public:
    HaarDetector(const Cascades& cascades, const Strictness& strictness,
                 std::unique_ptr<const Detector> lenient)
        : strictness_(strictness), search_(cascades.frontal.softened(strictness.search)),
          firstLook_(cascades.frontal.softened(strictness.firstLook), kFaceView),
          face_(cascades.frontal.softened(strictness.closeLook), kFaceView),
          profile_(cascades.profile, kProfileView), eye_(cascades.eye, kEyeView), lenient_(std::move(lenient))
    {
    }

    std::vector<Detection> guess(const Pyramid& photo, const Search& search) const override
    {
        std::vector<Detection> guesses = search_.guess(photo, search);
        sortByStrength(guesses);
        guesses.resize(std::min(guesses.size(), strictness_.mostGuesses));
        return guesses;
    }

    std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const override
    {
        Votes rough;
        voteOnFace(firstLook_, photo, guess, kFaceWindowFactor, 0, rough);
        if (rough.count() < strictness_.windowsOfFirstLook)
            return std::nullopt;
        Votes frontal;
        for (const int fan : {0, 1})
            voteOnFace(face_, photo, rough.mean(), kFaceWindowFactor, fan, frontal);
        if (frontal.count() == 0)
            return std::nullopt;

        FacePose pose = frontal.mean();
        pose.side *= kSideFactor;
        const auto [left, right] = voteOnEyes(eye_, photo, pose);
        const float weakerEye = std::min(left.weight(), right.weight());
        if (weakerEye >= kSeenEye)
            pose = alignByEyes(pose, left.mean().centre, right.mean().centre);

        float evidence = strictness_.frontalWeight * std::sqrt(static_cast<float>(frontal.count())) +
                         kEyeWeight * (std::log1p(left.weight()) + std::log1p(right.weight()));
        Votes profile;
        if (evidence < kCertainEvidence)
            voteOnFace(profile_, photo, rough.mean(), kProfileWindowFactor, 1, profile);
        evidence += strictness_.profileWeight * std::log1p(static_cast<float>(profile.count()));

        const bool plain =
            frontal.count() >= kFewWindows || weakerEye >= kPlainEye || profile.count() >= kPlainProfile;
        if (!plain || evidence + allowanceFor(pose, photo.photoSize()) < strictness_.evidence)
            return std::nullopt;
        return Detection{pose, (evidence - strictness_.evidence) / (kCertainEvidence - strictness_.evidence)};
    }

    const Detector* lenient() const override { return lenient_.get(); }

private:
    Strictness strictness_;
    HaarSearch search_;
    StackScanner firstLook_;
    StackScanner face_;
    StackScanner profile_;
    StackScanner eye_;
    std::unique_ptr<const Detector> lenient_;
};

} // namespace

std::shared_ptr<const Detector> makeHaarDetector()
{
    const Cascades cascades;
    return std::make_shared<HaarDetector>(cascades, kUsual,
                                          std::make_unique<HaarDetector>(cascades, kLenient, nullptr));
}

} // namespace xfacekit
