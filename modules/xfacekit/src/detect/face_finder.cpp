// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/face_finder.hpp"
#include "xfacekit/utf8_path.hpp"

#include "detector.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/xface/gallery_recognizer.hpp>

#include <algorithm>
#include <filesystem>

namespace xfacekit {
namespace {

/// A crop reaches from the hairline to the chin and leaves out the ears: 0.78 by 1.11 sides.
const cv::Size kCropSize(90, 128);
constexpr float kCropFacePixels = 115;
const cv::Point2f kCropCentre(0, -0.07F);

/// The frame that puts the eyes and the corners of the mouth where FaceRecognizerSF::alignCrop puts them.
const cv::Size kNetworkCropSize(112, 112);
constexpr float kNetworkFacePixels = 104;
const cv::Point2f kNetworkCropCentre(0, -0.077F);

/// No view of a face reaches beyond a square of this many sides around it.
constexpr float kSidesInView = 3;

/// Few false alarms reach this strength. A photo counts as turned if that makes its best face this much stronger.
constexpr float kClearStrength = 0.35F;

/// A face on its side may pass for a clear one that is tilted by more than this.
constexpr float kUprightTilt = 15 * kDegree;

/// The least side of a difficult face, as a share of the photo's.
constexpr float kPortraitShare = 0.25F;

constexpr int kLeastSmallestFace = 20;
constexpr int kMostSmallestFace = 10000;

/// Decoding down to these leaves a face about as many pixels as a recognizer uses.
constexpr int kEnoughFaceSide = 60;
constexpr int kEnoughPhotoSide = 1920;
constexpr int kEnoughCropSide = 256;

/// Within the limit of cv::warpAffine.
constexpr int kLargestSide = 16384;

/// The standard deviation of grey levels below which an image is blank, as from a covered lens.
/// The darkest faces of Extended Yale B have 0.34.
constexpr double kLeastContrast = 0.25;

bool overlap(const FacePose& a, const FacePose& b)
{
    return cv::norm(a.centre - b.centre) < 0.5 * std::max(a.side, b.side);
}

bool repeats(const FacePose& guess, const FacePose& face)
{
    return overlap(guess, face) && guess.side < 1.4F * face.side;
}

/// Adds the guesses that prove to be faces.
void confirmAll(const Detector& detector, const Pyramid& photo, std::vector<Detection> guesses,
                std::vector<Detection>& confirmed)
{
    sortByStrength(guesses);
    for (const Detection& guess : guesses)
    {
        if (std::ranges::any_of(confirmed,
                                [&](const Detection& face) { return repeats(guess.pose, face.pose); }))
            continue;
        if (const auto face = detector.confirm(photo, guess.pose))
            confirmed.push_back(*face);
    }
}

std::vector<Detection> searchFor(const Detector& detector, const Pyramid& photo, const Search& search)
{
    std::vector<Detection> faces;
    confirmAll(detector, photo, detector.guess(photo, search), faces);
    return faces;
}

/// Non-maximum suppression. Returns each face once, largest first.
std::vector<Detection> distinct(std::vector<Detection> faces)
{
    sortByStrength(faces);
    if (!faces.empty() && faces.front().strength >= kClearStrength) // The photo has its subject
        while (faces.back().strength < 0)
            faces.pop_back();
    std::vector<Detection> kept;
    for (const Detection& face : faces)
        if (std::ranges::none_of(kept,
                                 [&](const Detection& other) { return overlap(face.pose, other.pose); }))
            kept.push_back(face);
    std::ranges::stable_sort(
        kept, [](const Detection& a, const Detection& b) { return a.pose.side > b.pose.side; });
    return kept;
}

float strengthOfBest(const std::vector<Detection>& faces)
{
    float best = 0;
    for (const Detection& face : faces)
        best = std::max(best, face.strength);
    return best;
}

bool showsTheWayUp(const Detection& face)
{
    return face.strength >= (std::abs(face.pose.tilt) < kUprightTilt ? kClearStrength : 1);
}

/// Returns the turn, by right angles, at which a glance shows a face that is clearly better than those upright.
std::optional<float> betterWayUp(const Detector& detector, const Pyramid& photo, Search search, float upright)
{
    std::optional<float> way;
    float best = upright + kClearStrength;
    search.glance = true;
    for (const float degrees : {90.F, -90.F, 180.F})
    {
        search.tilt = degrees * kDegree;
        if (const float strength = strengthOfBest(searchFor(detector, photo, search)); strength > best)
        {
            best = strength;
            way = search.tilt;
        }
    }
    return way;
}

/// Searches a still photo upright, and tries harder if that leaves a doubt.
std::vector<Detection> searchStill(const Detector& detector, const Pyramid& photo, float smallestFace)
{
    const cv::Rect all({}, photo.photoSize());
    std::vector<Detection> upright = searchFor(detector, photo, {all, smallestFace});
    if (std::ranges::any_of(upright, showsTheWayUp))
        return upright;
    if (const auto tilt = betterWayUp(detector, photo, {all, smallestFace}, strengthOfBest(upright)))
        return searchFor(detector, photo, {all, smallestFace, *tilt});
    if (!upright.empty() || detector.lenient() == nullptr)
        return upright;
    const float portrait = kPortraitShare * std::sqrt(static_cast<float>(all.area()));
    return searchFor(*detector.lenient(), photo, {all, std::max(smallestFace, portrait)});
}

FacePose scaled(const FacePose& pose, float factor)
{
    return {pose.centre * factor, pose.side * factor, pose.tilt};
}

/// The full photo's pixels for each of the image's.
float reductionOf(const Photo& photo)
{
    return static_cast<float>(photo.size.width + photo.size.height) /
           static_cast<float>(photo.image.cols + photo.image.rows);
}

Photo shrunk(const Photo& photo, int longestSide)
{
    const double factor = static_cast<double>(longestSide) / std::max(photo.image.cols, photo.image.rows);
    if (factor >= 1)
        return photo;
    Photo small{{}, photo.size};
    const cv::Size size(cvCeil(photo.image.cols * factor), cvCeil(photo.image.rows * factor));
    cv::resize(photo.image, small.image, size, 0, 0, cv::INTER_AREA);
    return small;
}

cv::Rect squareAround(const FacePose& pose, float sides)
{
    const float side = sides * pose.side;
    return {cvRound(pose.centre.x - side / 2), cvRound(pose.centre.y - side / 2), cvRound(side),
            cvRound(side)};
}

/// The part of the image to make a pyramid of. Its corner is rounded so that its halvings are the whole image's.
cv::Rect partHolding(const cv::Rect& region, const cv::Mat& image)
{
    constexpr int kGrid = 16;
    const cv::Rect part = region & cv::Rect({}, image.size());
    return {cv::Point(part.x / kGrid, part.y / kGrid) * kGrid, part.br()};
}

cv::Mat cutForNetwork(const cv::Mat& colour, const FacePose& pose)
{
    View view = View::of(pose, kNetworkFacePixels, kNetworkCropSize);
    view.centre = pointOn(pose, kNetworkCropCentre);
    const cv::Rect part = partHolding(squareAround(pose, kSidesInView), colour);
    return Pyramid(colour(part), part.tl(), colour.size()).render(view);
}

cv::Mat cutGrey(const Pyramid& grey, const FacePose& pose)
{
    View view = View::of(pose, kCropFacePixels, kCropSize);
    view.centre = pointOn(pose, kCropCentre);
    return grey.render(view);
}

std::vector<Face> cutOut(std::vector<Detection> found, const Pyramid& grey, const Photo& photo,
                         const FinderOptions& options)
{
    std::vector<Face> faces;
    for (const auto& [inImage, strength] : distinct(std::move(found)))
    {
        const FacePose pose = scaled(inImage, reductionOf(photo));
        if (const cv::Rect box = squareAround(pose, 1) & cv::Rect({}, photo.size); !box.empty())
            faces.push_back(
                {pose, box,
                 options.networkCrops ? cutForNetwork(photo.image, inImage) : cutGrey(grey, inImage),
                 strength >= kClearStrength});
    }
    return faces;
}

std::vector<Face> detect(const Detector& detector, const Photo& original, const FinderOptions& options)
{
    const Photo photo = shrunk(original, kLargestSide);
    const Pyramid grey(toGrey(photo.image));
    const float smallestFace =
        std::max<float>(static_cast<float>(options.smallestFace) / reductionOf(photo), kLeastSmallestFace);
    return cutOut(searchStill(detector, grey, smallestFace), grey, photo, options);
}

/// A large crop is shrunk, so that thousands fit in memory.
std::vector<Face> takeWhole(const Photo& photo)
{
    const cv::Mat crop = shrunk(photo, kEnoughCropSide).image;
    if (std::min(crop.cols, crop.rows) < cv::face::kMinFaceSide)
        CV_Error(cv::Error::StsBadSize, cv::format("%dx%d pixels are too small or narrow for a face",
                                                   photo.size.width, photo.size.height));
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(crop, mean, deviation);
    if (deviation[0] < kLeastContrast)
        return {};
    const cv::Size2f size = photo.size;
    return {{{{size.width / 2, size.height / 2}, size.width}, {{}, photo.size}, crop}};
}

int channelsFor(const FinderOptions& options)
{
    return options.networkCrops ? 3 : 1;
}

std::vector<Face> findIn(const PhotoSource& source, const Detector* detector, const FinderOptions& options)
{
    if (detector == nullptr)
        return takeWhole(readPhoto(source, channelsFor(options), kEnoughCropSide));
    const int mostReduction = std::max(options.smallestFace / kEnoughFaceSide, 1);
    return detect(*detector, readPhoto(source, channelsFor(options), kEnoughPhotoSide, mostReduction),
                  options);
}

} // namespace

FaceFinder::FaceFinder(FinderOptions options) : options_(std::move(options))
{
    if (options_.cropped && !options_.yunet.empty())
        CV_Error(cv::Error::StsBadArg, "cropped faces need no detector, so YuNet cannot be used with them");
    if (options_.smallestFace < kLeastSmallestFace || options_.smallestFace > kMostSmallestFace)
        CV_Error(cv::Error::StsOutOfRange,
                 cv::format("the smallest face must have from %d to %d pixels, not %d", kLeastSmallestFace,
                            kMostSmallestFace, options_.smallestFace));
    if (!options_.yunet.empty())
    {
        options_.yunet = std::filesystem::absolute(utf8Path(options_.yunet)).lexically_normal().string();
        detector_ = makeYunetDetector(options_.yunet);
    }
    else if (!options_.cropped)
        detector_ = makeHaarDetector();
}

std::vector<Face> FaceFinder::find(const cv::Mat& photo) const
{
    return findIn(photo, detector_.get(), options_);
}

std::vector<Face> FaceFinder::findInFile(const std::string& file) const
{
    SearchedFile searched = searchFile(file);
    if (!searched.error.empty())
        CV_Error(cv::Error::StsError, file + ": " + searched.error);
    return std::move(searched.faces);
}

SearchedFile FaceFinder::searchFile(const PhotoSource& photo) const
{
    try
    {
        return {findIn(photo, detector_.get(), options_), {}};
    }
    catch (const cv::Exception& error)
    {
        return {{}, error.err};
    }
}

std::vector<Face> FaceFinder::follow(const cv::Mat& frame, const std::vector<Face>& before,
                                     const std::vector<cv::Rect>& searched) const
{
    if (!detector_ || frame.empty())
        return find(frame);
    if (std::max(frame.cols, frame.rows) > kLargestSide)
        CV_Error(cv::Error::StsBadSize, cv::format("a frame of %dx%d pixels is past the limit of %d a side",
                                                   frame.cols, frame.rows, kLargestSide));
    cv::Rect needed;
    std::vector<Detection> guesses;
    for (const Face& face : before)
    {
        if (face.pose.side < 1)
            continue;
        needed |= squareAround(face.pose, kSidesInView);
        guesses.push_back({face.pose});
    }
    for (const cv::Rect& region : searched) // With room for the crop of a face that fills it
        needed |= region - cv::Point(region.size() / 4) + region.size() / 2;
    const cv::Rect part = partHolding(needed, frame);
    if (part.empty())
        return {};

    const Pyramid grey(toGrey(frame(part)), part.tl(), frame.size());
    std::vector<Detection> found;
    confirmAll(*detector_, grey, std::move(guesses), found);
    for (const cv::Rect& region : searched)
        confirmAll(*detector_, grey,
                   detector_->guess(grey, {region & part, static_cast<float>(options_.smallestFace)}), found);
    return cutOut(std::move(found), grey,
                  options_.networkCrops ? readPhoto(frame, 3) : Photo{frame, frame.size()}, options_);
}

} // namespace xfacekit
