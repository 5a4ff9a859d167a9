// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/face_finder.hpp"

#include "detector.hpp"
#include "xfacekit/photo_file.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/xface/gallery_recognizer.hpp>

#include <filesystem>

namespace xfacekit {
namespace {

/// A crop reaches from the hairline to the chin and leaves out the ears: 0.78 by 1.11 sides.
const cv::Size kCropSize(90, 128);
constexpr float kCropFacePixels = 115;
const cv::Point2f kCropCentre(0, -0.07F);

/// Decoding down to this leaves the smallest face that is sought about as many pixels as a recognizer uses.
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

void sortByStrength(std::vector<Detection>& detections)
{
    std::stable_sort(detections.begin(), detections.end(),
                     [](const Detection& a, const Detection& b) { return a.strength > b.strength; });
}

/// Returns the guesses that prove to be faces, each once, largest first.
std::vector<FacePose> confirmAll(const Detector& detector, const Pyramid& photo,
                                 std::vector<Detection> guesses)
{
    sortByStrength(guesses);
    std::vector<Detection> confirmed;
    for (const Detection& guess : guesses)
    {
        if (std::any_of(confirmed.begin(), confirmed.end(),
                        [&](const Detection& face) { return repeats(guess.pose, face.pose); }))
            continue;
        if (const auto face = detector.confirm(photo, guess.pose))
            confirmed.push_back(*face);
    }

    sortByStrength(confirmed);
    std::vector<FacePose> poses;
    for (const Detection& face : confirmed)
        if (std::none_of(poses.begin(), poses.end(),
                         [&](const FacePose& pose) { return overlap(face.pose, pose); }))
            poses.push_back(face.pose);
    std::stable_sort(poses.begin(), poses.end(),
                     [](const FacePose& a, const FacePose& b) { return a.side > b.side; });
    return poses;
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

Face cutOut(const Pyramid& pyramid, const FacePose& found, const Photo& photo)
{
    View view = View::of(found, kCropFacePixels, kCropSize);
    view.centre = pointOn(found, kCropCentre);
    const FacePose pose = scaled(found, reductionOf(photo));
    const cv::Rect square(cvRound(pose.centre.x - pose.side / 2), cvRound(pose.centre.y - pose.side / 2),
                          cvRound(pose.side), cvRound(pose.side));
    return {pose, square & cv::Rect({}, photo.size), pyramid.render(view)};
}

/// Searches the whole photo, or only near the faces of `before`.
std::vector<Face> detect(const Detector& detector, const Photo& original, const std::vector<Face>* before)
{
    const Photo photo = shrunk(original, kLargestSide);
    const Pyramid pyramid(photo.image);
    std::vector<Detection> guesses;
    if (before == nullptr)
        guesses = detector.guess(pyramid);
    else
        for (const Face& face : *before)
            guesses.push_back({scaled(face.pose, 1 / reductionOf(photo))});

    std::vector<Face> faces;
    for (const FacePose& pose : confirmAll(detector, pyramid, std::move(guesses)))
        faces.push_back(cutOut(pyramid, pose, photo));
    return faces;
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

Photo asPhoto(const cv::Mat& image)
{
    const cv::Mat grey = toGrey(image);
    return {grey, grey.size()};
}

} // namespace

FaceFinder::FaceFinder(FinderOptions options) : options_(std::move(options))
{
    if (options_.cropped && !options_.yunet.empty())
        CV_Error(cv::Error::StsBadArg, "cropped faces need no detector, so YuNet cannot be used with them");
    if (!options_.yunet.empty())
    {
        options_.yunet = std::filesystem::absolute(options_.yunet).lexically_normal().string();
        detector_ = makeYunetDetector(options_.yunet);
    }
    else if (!options_.cropped)
        detector_ = makeHaarDetector();
}

std::vector<Face> FaceFinder::find(const cv::Mat& photo) const
{
    return detector_ ? detect(*detector_, asPhoto(photo), nullptr) : takeWhole(asPhoto(photo));
}

std::vector<Face> FaceFinder::findInFile(const std::string& file) const
{
    SearchedFile searched = searchFile(file);
    if (!searched.error.empty())
        CV_Error(cv::Error::StsError, file + ": " + searched.error);
    return std::move(searched.faces);
}

SearchedFile FaceFinder::searchFile(const std::string& file) const
{
    try
    {
        return {detector_ ? detect(*detector_, readGreyPhoto(file, kEnoughPhotoSide), nullptr)
                          : takeWhole(readGreyPhoto(file, kEnoughCropSide)),
                {}};
    }
    catch (const cv::Exception& error)
    {
        return {{}, error.err};
    }
}

std::vector<Face> FaceFinder::follow(const cv::Mat& frame, const std::vector<Face>& before) const
{
    return detector_ ? detect(*detector_, asPhoto(frame), &before) : find(frame);
}

} // namespace xfacekit
