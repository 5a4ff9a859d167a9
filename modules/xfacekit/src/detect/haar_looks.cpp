// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// One box from a cascade is too unsteady to crop by. The mean of all windows that accept a face, over a fan
// of tilts and sizes, gives its pose about as well as a landmark network does.
//
// The constants here and in the search decide where a face is cut. Models hold faces that were cut so, and a change
// would cost them accuracy.

#include "haar_looks.hpp"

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

} // namespace

struct HaarLooks::Settings
{
    Softness search;
    Softness firstLook; ///< It has the early stages alone, centres the fan, and ends most false alarms
    Softness closeLook;
    int windowsOfFirstLook;
};

// A face gains about 2 in score at each stage, and most other windows lose. So the usual search's rising floor drops
// them three stages sooner than the stages' own thresholds do. Its close looks keep OpenCV's thresholds.
HaarLooks::HaarLooks(const HaarCascades& cascades, Strictness strictness)
    : HaarLooks(cascades, strictness == Strictness::kUsual
                              ? Settings{{20, 0.4F, 0.8F, 0.72F}, {12, 0, 0, 0}, {20, 0, 0, 0}, 7}
                              : Settings{{12, 1, -0.3F, 0.3F}, {12, 0.6F, 0, 0}, {20, 0.6F, 0, 0}, 3})
{
}

HaarLooks::HaarLooks(const HaarCascades& cascades, const Settings& settings)
    : search_(cascades.frontal.softened(settings.search)),
      firstLook_(cascades.frontal.softened(settings.firstLook), kFaceView),
      windowsOfFirstLook_(settings.windowsOfFirstLook),
      face_(cascades.frontal.softened(settings.closeLook), kFaceView),
      profile_(cascades.profile, kProfileView), eye_(cascades.eye, kEyeView)
{
}

std::optional<HaarVotes> HaarLooks::lookAround(const Pyramid& photo, const FacePose& guess) const
{
    Votes rough;
    voteOnFace(firstLook_, photo, guess, kFaceWindowFactor, 0, rough);
    if (rough.count() < windowsOfFirstLook_)
        return std::nullopt;
    const Votes frontal = lookClosely(photo, rough.mean());
    if (frontal.count() == 0)
        return std::nullopt;
    FacePose pose = frontal.mean();
    pose.side *= kSideFactor;
    return withEyes(photo, {pose, rough.mean(), frontal.count()});
}

HaarVotes HaarLooks::lookAt(const Pyramid& photo, const FacePose& face) const
{
    const FacePose rough{face.centre, face.side / kSideFactor, face.tilt};
    return withEyes(photo, {face, rough, lookClosely(photo, rough).count()});
}

int HaarLooks::countProfiles(const Pyramid& photo, const HaarVotes& votes) const
{
    Votes profile;
    voteOnFace(profile_, photo, votes.roughPose, kProfileWindowFactor, 1, profile);
    return profile.count();
}

Votes HaarLooks::lookClosely(const Pyramid& photo, const FacePose& roughPose) const
{
    Votes frontal;
    for (const int fan : {0, 1})
        voteOnFace(face_, photo, roughPose, kFaceWindowFactor, fan, frontal);
    return frontal;
}

HaarVotes HaarLooks::withEyes(const Pyramid& photo, HaarVotes votes) const
{
    const auto [left, right] = voteOnEyes(eye_, photo, votes.pose);
    votes.leftEye = left.weight();
    votes.rightEye = right.weight();
    if (std::min(votes.leftEye, votes.rightEye) >= kSeenEye)
        votes.pose = alignByEyes(votes.pose, left.mean().centre, right.mean().centre);
    return votes;
}

} // namespace xfacekit
