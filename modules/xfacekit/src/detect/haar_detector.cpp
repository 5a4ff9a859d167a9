// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// One box from a cascade is too unsteady to crop by. The mean of all windows that accept a face, over a fan
// of tilts, gives its centre, size and tilt about as well as a landmark network does, and their number
// tells a face from a false alarm.

#include "cascade.hpp"
#include "detector.hpp"

#include <opencv2/imgproc.hpp>

#include <array>

namespace xfacekit {
namespace {

constexpr float kDegree = CV_PI / 180;

/// A cascade bears about 13 degrees of tilt, so the photo is also searched turned by this, for larger faces.
constexpr float kSearchTilt = 25 * kDegree;
constexpr float kTiltedFaceFactor = 1.7F;

constexpr int kSizesPerOctave = 4;
constexpr int kOverhang = 4;
constexpr float kLeastDeviation = 4.0F;
constexpr int kSearchStages = 20;
constexpr float kWindowsOfAGuess = 1.0F;
constexpr float kWindowsOfAFace = 8.0F;
constexpr float kWindowsOfAClearFace = 25.0F;

/// Where the eye cascade finds the eye on the photo's right, in sides from the centre of the face.
const cv::Point2f kEye(0.1785F, -0.139F);

/// The windows that a cascade accepted.
class Votes
{
public:
    void add(const FacePose& pose)
    {
        sum_ += cv::Vec4f(pose.centre.x, pose.centre.y, pose.side, pose.tilt);
        ++count_;
    }

    float count() const { return count_; }

    FacePose mean() const
    {
        return {{sum_[0] / count_, sum_[1] / count_}, sum_[2] / count_, sum_[3] / count_};
    }

private:
    cv::Vec4f sum_;
    float count_ = 0;
};

bool alike(const FacePose& a, const FacePose& b)
{
    const auto [small, large] = std::minmax(a.side, b.side);
    const cv::Point2f apart = a.centre - b.centre;
    return large < 1.5F * small && apart.dot(apart) < small * small / 16;
}

void addToGroup(const FacePose& pose, std::vector<Votes>& groups)
{
    const auto group = std::find_if(groups.begin(), groups.end(),
                                    [&](const Votes& votes) { return alike(votes.mean(), pose); });
    (group == groups.end() ? groups.emplace_back() : *group).add(pose);
}

FacePose poseOf(const Window& window, const View& view)
{
    return view.toPhoto(cv::Rect(window.corner, cv::Size(kWindow, kWindow)));
}

using Views = std::array<View, kMostLanes>;

/// Scans the views, which have the scanner's side.
std::vector<Window> scanViews(const StackScanner& scanner, const Pyramid& photo, const Views& views)
{
    std::array<cv::Mat, kMostLanes> images;
    std::transform(views.begin(), views.end(), images.begin(),
                   [&](const View& view) { return photo.render(view); });
    cv::Mat stack;
    cv::merge(images, stack);
    return scanner.scan(stack, 1);
}

Cascade forSearch(Cascade cascade)
{
    cascade.stages.resize(kSearchStages);
    return cascade;
}

class HaarDetector : public Detector
{
public:
    HaarDetector(const Cascade& face, const Cascade& eye)
        : search_(forSearch(face)), face_(face, 28), eye_(eye, 30)
    {
    }

    std::vector<Detection> guess(const Pyramid& photo, const Search& search) const override
    {
        std::vector<Votes> groups;
        const float larger = kTiltedFaceFactor * search.smallestFace;
        scanSizes(photo, search.region, search.glance ? larger : search.smallestFace, search.tilt, groups);
        if (!search.glance)
            for (const float tilt : {-kSearchTilt, kSearchTilt})
                scanSizes(photo, search.region, larger, search.tilt + tilt, groups);
        std::vector<Detection> guesses;
        for (const Votes& votes : groups)
            if (votes.count() >= kWindowsOfAGuess)
                guesses.push_back({votes.mean(), votes.count()});
        return guesses;
    }

    std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const override
    {
        Votes first;
        voteOnFace(photo, guess, 0, first);
        if (first.count() < 2.0F)
            return std::nullopt;
        Votes votes;
        voteOnFace(photo, first.mean(), 1, votes);
        if (votes.count() < kWindowsOfAFace)
            return std::nullopt;
        FacePose pose = votes.mean();
        pose.side *= 1.05F;
        return Detection{alignByEyes(photo, pose), votes.count()};
    }

    bool isClear(const Detection& face) const override { return face.strength >= kWindowsOfAClearFace; }

private:
    /// Scans the region at every size of face from `smallest` up.
    void scanSizes(const Pyramid& photo, const cv::Rect& region, float smallest, float tilt,
                   std::vector<Votes>& groups) const
    {
        const auto fits = [&](float step) {
            return static_cast<float>(std::min(region.width, region.height)) / step >=
                   kWindow - 2 * kOverhang;
        };
        const View finest = View::around(region, smallest / kWindow, tilt);
        if (!fits(finest.step))
            return;
        const Pyramid octaves(photo.render(finest, cv::BORDER_CONSTANT));
        for (int size = 0;; ++size)
        {
            const float reduction = std::exp2(static_cast<float>(size) / kSizesPerOctave);
            if (!fits(finest.step * reduction))
                return;
            cv::Mat image = octaves.shrunk(reduction);
            const cv::Size2f ratio(float(finest.size.width) / image.cols,
                                   float(finest.size.height) / image.rows);
            cv::copyMakeBorder(image, image, kOverhang, kOverhang, kOverhang, kOverhang,
                               cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
            for (const Window& window : search_.scan(image, kLeastDeviation))
            {
                const cv::Point centre = window.corner + cv::Point(1, 1) * (kWindow / 2 - kOverhang);
                addToGroup({finest.toPhoto(cv::Point2f(centre.x * ratio.width, centre.y * ratio.height)),
                            smallest * reduction, tilt},
                           groups);
            }
        }
    }

    /// Looks at a lattice of tilts and sizes around the guess. The two lattices interleave.
    void voteOnFace(const Pyramid& photo, const FacePose& guess, int lattice, Votes& votes) const
    {
        constexpr int kPairs = kMostLanes / 2;
        Views views;
        for (int lane = 0; lane < kMostLanes; ++lane)
        {
            const int pair = lane / 2;
            const float turn = (static_cast<float>(pair) + 0.5F) / kPairs * 30.0F * kDegree;
            const float octaves =
                ((static_cast<float>((3 * pair + 4 * lattice + 2) % kPairs) + 0.5F) / kPairs - 0.5F) * 0.7F;
            View& view = views[lane];
            view = View::of(guess, kWindow / std::exp2(octaves + 0.03F), {face_.side(), face_.side()});
            view.mirrored = lane % 2 != 0; // The cascade is not quite symmetric
            view.tilt += view.mirrored ? turn : -turn;
        }
        for (const Window& window : scanViews(face_, photo, views))
            votes.add(poseOf(window, views[window.image]));
    }

    /// The eyes and the face's windows err independently, so a pose between the two beats either.
    FacePose alignByEyes(const Pyramid& photo, FacePose face) const
    {
        Views views;
        for (int lane = 0; lane < kMostLanes; ++lane)
        {
            View& view = views[lane];
            view = View::of(face, 116.0F / std::pow(1.1F, lane / 2), {eye_.side(), eye_.side()});
            view.mirrored = lane % 2 != 0;
            view.centre = pointOn(face, {view.mirrored ? kEye.x : -kEye.x, kEye.y});
        }
        std::array<Votes, 2> eyes;
        for (const Window& window : scanViews(eye_, photo, views))
            eyes[window.image % 2].add(poseOf(window, views[window.image]));
        if (std::min(eyes[0].count(), eyes[1].count()) < 6.0F)
            return face;
        const cv::Point2f left = eyes[0].mean().centre;
        const cv::Point2f right = eyes[1].mean().centre;
        const cv::Point2f line = right - left;
        face.centre += 0.6F * ((left + right) / 2 - pointOn(face, {0, kEye.y}));
        face.side *= std::pow(std::hypot(line.x, line.y) / (2 * kEye.x * face.side), 0.3F);
        face.tilt += 0.6F * std::remainder(std::atan2(line.y, line.x) - face.tilt, 360 * kDegree);
        return face;
    }

    ImageScanner search_;
    StackScanner face_;
    StackScanner eye_;
};

} // namespace

std::shared_ptr<const Detector> makeHaarDetector()
{
    return std::make_shared<HaarDetector>(Cascade::read(cascadeFile("haarcascade_frontalface_alt2.xml")),
                                          Cascade::read(cascadeFile("haarcascade_righteye_2splits.xml")));
}

} // namespace xfacekit
