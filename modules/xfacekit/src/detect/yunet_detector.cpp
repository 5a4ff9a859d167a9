// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "detector.hpp"

#if CV_VERSION_MAJOR * 100 + CV_VERSION_MINOR >= 408

#include "pool.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect/face.hpp>

#include <filesystem>

namespace xfacekit {
namespace {

constexpr float kGuessScore = 0.5F;
constexpr float kFaceScore = 0.8F;

/// The landmarks lean towards an upright face.
constexpr float kShareOfTiltSeen = 0.55F;
constexpr int kMostLooks = 4;
constexpr float kSettledTilt = 0.035F;

/// The network's input is a multiple of this.
constexpr int kStride = 32;

/// A face's side for each unit of the network's box height, and its centre's offset from the landmarks' mean.
constexpr float kSidePerHeight = 0.94F;
const cv::Point2f kCentreOffset(0, -0.075F);

/// A row of the network's output.
struct Output
{
    cv::Rect2f box;
    cv::Point2f leftEye, rightEye, nose, leftMouth, rightMouth; ///< Left and right as the image has them
    float score;
};

FacePose poseOf(const Output& face, const View& view)
{
    const cv::Point2f across = face.rightEye + face.rightMouth - face.leftEye - face.leftMouth;
    const cv::Point2f down = face.leftMouth + face.rightMouth - face.leftEye - face.rightEye;
    const float tilt = std::atan2(across.y - down.x, across.x + down.y) / kShareOfTiltSeen;
    FacePose pose{view.toPhoto((face.leftEye + face.rightEye + face.leftMouth + face.rightMouth) / 4),
                  kSidePerHeight * face.box.height * view.step, view.tilt + (view.mirrored ? -tilt : tilt)};
    pose.centre = pointOn(pose, kCentreOffset);
    return pose;
}

std::shared_ptr<cv::FaceDetectorYN> loadNetwork(const std::string& file)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        CV_Error(cv::Error::StsObjectNotFound, "the YuNet file " + file + " is missing");
    try
    {
        const cv::Size size(kStride, kStride);
        const cv::Ptr<cv::FaceDetectorYN> network = cv::FaceDetectorYN::create(file, "", size, kGuessScore);
        cv::Mat faces;
        network->detect(cv::Mat::zeros(size, CV_8UC3), faces);
        return network;
    }
    catch (const cv::Exception& error)
    {
        CV_Error(cv::Error::StsParseError,
                 file + " is not a YuNet file that this OpenCV can run: " + error.err);
    }
}

class YunetDetector : public Detector
{
public:
    explicit YunetDetector(const std::string& file)
        : wide_([file] { return loadNetwork(file); }), close_([file] { return loadNetwork(file); })
    {
    }

    /// The network knows faces of 10 to 300 pixels, so a large photo is also searched small.
    std::vector<Detection> guess(const Pyramid& photo) const override
    {
        const cv::Size2f full = photo.size();
        const float longerSide = std::max(full.width, full.height);
        std::vector<Detection> guesses;
        for (const float side : {640.F, 192.F})
        {
            const float step = std::max(longerSide / side, 1.F);
            const cv::Size size(cvCeil(full.width / step / kStride), cvCeil(full.height / step / kStride));
            const auto found =
                run(wide_, photo, {{full.width / 2, full.height / 2}, step, 0, size * kStride});
            guesses.insert(guesses.end(), found.begin(), found.end());
            if (longerSide <= 300)
                break;
        }
        return guesses;
    }

    /// Turns the view until the face stands upright in it, where the landmarks are best.
    std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const override
    {
        std::optional<Detection> face = Detection{guess};
        for (int look = 0; face && look < kMostLooks; ++look)
        {
            const float tilt = face->pose.tilt;
            face = lookAt(photo, face->pose);
            if (face && std::abs(face->pose.tilt - tilt) < kSettledTilt)
                break;
        }
        return face && face->strength >= kFaceScore ? face : std::nullopt;
    }

private:
    /// Averages the face and its mirror image, since the network is not symmetric.
    std::optional<Detection> lookAt(const Pyramid& photo, const FacePose& pose) const
    {
        Detection mean;
        View view = View::of(pose, 72, {128, 128});
        for (const bool mirrored : {false, true})
        {
            view.mirrored = mirrored;
            const std::vector<Detection> faces = run(close_, photo, view);
            const auto face = std::find_if(faces.begin(), faces.end(), [&](const Detection& found) {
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

    static std::vector<Detection> run(const Pool<cv::FaceDetectorYN>& pool, const Pyramid& photo,
                                      const View& view)
    {
        cv::Mat image;
        cv::cvtColor(photo.render(view, cv::BORDER_CONSTANT), image, cv::COLOR_GRAY2BGR);
        const cv::Mat rows = pool.use([&](cv::FaceDetectorYN& network) {
            cv::Mat found;
            network.setInputSize(image.size());
            network.detect(image, found);
            return found;
        });
        std::vector<Detection> faces;
        for (int row = 0; row < rows.rows; ++row)
            if (const Output& face = *rows.ptr<Output>(row); face.box.height >= 1)
                faces.push_back({poseOf(face, view), face.score});
        return faces;
    }

    // A network is slow to change its input size, so the two steps have their own.
    Pool<cv::FaceDetectorYN> wide_;
    Pool<cv::FaceDetectorYN> close_;
};

} // namespace

std::shared_ptr<const Detector> makeYunetDetector(const std::string& file)
{
    return std::make_shared<YunetDetector>(file);
}

} // namespace xfacekit

#else

std::shared_ptr<const xfacekit::Detector> xfacekit::makeYunetDetector(const std::string& /*file*/)
{
    CV_Error(cv::Error::StsNotImplemented, "YuNet needs OpenCV 4.8 or later, and this is " CV_VERSION);
}

#endif
