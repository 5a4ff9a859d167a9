// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "detector.hpp"
#include "pool.hpp"

#include "yunet.hpp"

#include <algorithm>

namespace xfacekit {
namespace {

constexpr float kGuessScore = 0.5F;
constexpr float kFaceScore = 0.7F;
constexpr float kDoubtfulScore = 0.85F; ///< What a face that is upside down often gets
constexpr float kCertainScore = 0.93F;

/// The landmarks lean towards an upright face.
constexpr float kShareOfTiltSeen = 0.55F;
constexpr float kCloserLook = 0.7F;
constexpr int kMostLooks = 4;
constexpr float kSettledTilt = 0.035F;

/// The sides in the network's input of the smallest and the largest face sought.
constexpr float kSmallestPixels = 15;
constexpr int kLargestPixels = 256;

/// A photo is not shrunk below this, where time is short anyway and difficult faces would be lost.
constexpr float kLeastInputSide = 320;

/// Each search shrinks the photo this much more than the last. What is too large for the tiles' overlap in one
/// is large enough for the next.
constexpr float kStepGrowth = 4;
constexpr int kTileOverlap = 64;
constexpr int kLargestTile = 640;

/// A face's side for each unit of the network's box height, and its centre's offset from the landmarks' mean.
constexpr float kSidePerHeight = 0.94F;
const cv::Point2f kCentreOffset(0, -0.075F);

FacePose poseOf(const YunetFace& face, const View& view)
{
    const cv::Point2f across = face.rightEye + face.rightMouth - face.leftEye - face.leftMouth;
    const cv::Point2f down = face.leftMouth + face.rightMouth - face.leftEye - face.rightEye;
    const float tilt = std::atan2(across.y - down.x, across.x + down.y) / kShareOfTiltSeen;
    FacePose pose{view.toPhoto((face.leftEye + face.rightEye + face.leftMouth + face.rightMouth) / 4),
                  kSidePerHeight * face.box.height * view.step, view.tilt + (view.mirrored ? -tilt : tilt)};
    pose.centre = pointOn(pose, kCentreOffset);
    return pose;
}

/// Covers a view with overlapping ones of one size, which bounds the network's memory.
std::vector<View> tilesOf(const View& whole)
{
    const auto countFor = [](int length) {
        return cv::divUp(std::max(length - kTileOverlap, 1), kLargestTile - kTileOverlap);
    };
    const auto lengthFor = [&](int length) {
        const int own =
            cv::divUp(std::max(length, 1) + (countFor(length) - 1) * kTileOverlap, countFor(length));
        return cv::divUp(own, Yunet::kStride) * Yunet::kStride;
    };
    const cv::Size size(lengthFor(whole.size.width), lengthFor(whole.size.height));
    std::vector<View> tiles;
    for (int row = 0; row < countFor(whole.size.height); ++row)
    {
        for (int column = 0; column < countFor(whole.size.width); ++column)
        {
            const cv::Point corner(column * (size.width - kTileOverlap), row * (size.height - kTileOverlap));
            tiles.push_back({whole.toPhoto(corner + cv::Point(size / 2)), whole.step, whole.tilt, size});
        }
    }
    return tiles;
}

class YunetDetector : public Detector
{
public:
    explicit YunetDetector(const std::string& file)
        : fine_(loader(file)), coarse_(loader(file)), close_(loader(file))
    {
    }

    /// The network knows faces of 10 to 300 pixels, so a large photo is also searched small.
    std::vector<Detection> guess(const Pyramid& photo, const Search& search) const override
    {
        std::vector<Detection> guesses;
        if (search.region.empty())
            return guesses;
        const auto longerSide =
            static_cast<float>(std::max(photo.photoSize().width, photo.photoSize().height));
        const float finest = std::min(search.smallestFace / kSmallestPixels, longerSide / kLeastInputSide);
        constexpr float kSizeTolerance = 0.7F;
        const auto isLargeEnough = [&](const Detection& face) {
            return face.pose.side >= kSizeTolerance * search.smallestFace;
        };
        float step = std::max(finest, 1.F) * (search.glance ? 2.F : 1.F);
        for (const Pool<Yunet>* pool = &fine_;; pool = &coarse_, step *= kStepGrowth)
        {
            const View whole = View::around(search.region, step, search.tilt);
            for (const View& tile : tilesOf(whole))
            {
                const std::vector<Detection> found = run(*pool, photo, tile);
                std::ranges::copy_if(found, std::back_inserter(guesses), isLargeEnough);
            }
            if (std::min(whole.size.width, whole.size.height) <= kLargestPixels)
                return guesses;
        }
    }

    std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const override
    {
        if (const auto face = straighten(photo, guess); face && face->strength >= kFaceScore)
            return Detection{face->pose, std::max(face->strength - kDoubtfulScore, 0.F) /
                                             (kCertainScore - kDoubtfulScore)};

        // The landmarks of a half-turned face suggest a tilt that it does not have. So do those of a face that
        // is upside down, which is why this counts as barely a face.
        const float wayUp = guess.tilt - std::remainder(guess.tilt, 90 * kDegree);
        const auto face = lookAt(photo, {guess.centre, kCloserLook * guess.side, wayUp});
        if (!face || face->strength < kFaceScore)
            return std::nullopt;
        return Detection{{face->pose.centre, face->pose.side, wayUp}, 0};
    }

private:
    /// Turns the view until the face stands upright in it, where the landmarks are best.
    std::optional<Detection> straighten(const Pyramid& photo, const FacePose& guess) const
    {
        std::optional<Detection> face = Detection{guess};
        for (int look = 0; face && look < kMostLooks; ++look)
        {
            const float tilt = face->pose.tilt;
            face = lookAt(photo, face->pose);
            if (face && std::abs(face->pose.tilt - tilt) < kSettledTilt)
                break;
        }
        return face;
    }

    /// Averages the face and its mirror image, since the network is not symmetric.
    std::optional<Detection> lookAt(const Pyramid& photo, const FacePose& pose) const
    {
        Detection mean;
        View view = View::of(pose, 72, {128, 128});
        for (const bool mirrored : {false, true})
        {
            view.mirrored = mirrored;
            const std::vector<Detection> faces = run(close_, photo, view);
            const auto face = std::ranges::find_if(faces, [&](const Detection& found) {
                return cv::norm(found.pose.centre - pose.centre) < pose.side / 3;
            });
            if (face == faces.end())
                return std::nullopt;
            mean.pose.centre += face->pose.centre / 2;
            mean.pose.side += face->pose.side / 2;
            mean.pose.tilt += face->pose.tilt / 2;
            mean.strength += face->strength / 2;
        }
        return mean;
    }

    static std::function<std::shared_ptr<Yunet>()> loader(const std::string& file)
    {
        return [file] { return std::make_shared<Yunet>(file); };
    }

    static std::vector<Detection> run(const Pool<Yunet>& pool, const Pyramid& photo, const View& view)
    {
        const cv::Mat image = photo.render(view, cv::BORDER_CONSTANT);
        std::vector<Detection> faces;
        for (const YunetFace& face :
             pool.use([&](Yunet& network) { return network.detect(image, kGuessScore); }))
            if (face.box.height >= 1)
                faces.push_back({poseOf(face, view), face.score});
        return faces;
    }

    // A network is slow to change its input size, so each kind of look has its own.
    Pool<Yunet> fine_;
    Pool<Yunet> coarse_;
    Pool<Yunet> close_;
};

} // namespace

std::shared_ptr<const Detector> makeYunetDetector(const std::string& file)
{
    return std::make_shared<YunetDetector>(file);
}

} // namespace xfacekit
