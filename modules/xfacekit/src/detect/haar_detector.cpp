// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// One box from a cascade is too unsteady to crop by. The mean of all windows that accept a face, over a fan
// of tilts, gives its centre, size and tilt about as well as a landmark network does, and their number
// tells a face from a false alarm.

#include "detector.hpp"
#include "pool.hpp"

#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/xobjdetect.hpp>
#else
#include <opencv2/objdetect.hpp>
#endif

#include <cstdlib>
#include <filesystem>

namespace xfacekit {
namespace {

constexpr float kDegree = CV_PI / 180;
constexpr int kWindow = 20; ///< The side of both cascades' window

/// The smallest face that is sought: in pixels, and as a share of the photo's longer side.
constexpr float kSmallestFace = 30;
constexpr float kSmallestShare = 1.0F / 32;

/// A cascade bears about 13 degrees of tilt, so the photo is also searched turned by this, for larger faces.
constexpr float kSearchTilt = 25 * kDegree;
constexpr float kTiltedFaceFactor = 1.7F;

/// A face gets about a hundred windows, and most false alarms under ten.
constexpr float kWindowsOfAFace = 12;

/// Where the eye cascade finds the eye on the photo's right, in sides from the centre of the face.
const cv::Point2f kEye(0.1785F, -0.139F);

std::shared_ptr<cv::CascadeClassifier> loadCascade(const std::string& name)
{
    const char* chosen = std::getenv("XFACE_HAAR_CASCADES"); // NOLINT(concurrency-mt-unsafe): only read
    const std::filesystem::path file =
        std::filesystem::path(chosen != nullptr ? chosen : XFACE_HAAR_CASCADES) / name;
    auto cascade = std::make_shared<cv::CascadeClassifier>();
    if (std::error_code ignored; !std::filesystem::exists(file, ignored) || !cascade->load(file.string()))
        CV_Error(
            cv::Error::StsObjectNotFound,
            "cannot load " + file.string() +
                "; install OpenCV's data files (opencv-data), or set XFACE_HAAR_CASCADES to their folder");
    return cascade;
}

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
    return large < 1.5F * small && cv::norm(a.centre - b.centre) < 0.25 * small;
}

void addToGroup(const FacePose& pose, std::vector<Votes>& groups)
{
    const auto group = std::find_if(groups.begin(), groups.end(),
                                    [&](const Votes& votes) { return alike(votes.mean(), pose); });
    (group == groups.end() ? groups.emplace_back() : *group).add(pose);
}

/// Evens out the contrast, since a cascade passes over any window whose deviation is under 10 grey levels.
cv::Mat evened(const cv::Mat& image)
{
    cv::Mat even;
    cv::createCLAHE(3, {4, 4})->apply(image, even);
    return even;
}

/// All of the photo, with room for a face that touches its edge.
View wholeView(cv::Size photo, float smallestFace, float tilt)
{
    const cv::Size2f full = photo;
    const cv::Size2f bounds = cv::RotatedRect({}, full, tilt / kDegree).boundingRect2f().size();
    const float margin = tilt == 0 ? 0.15F * std::min(full.width, full.height) : 0;
    const float step = smallestFace / kWindow;
    return {{full.width / 2, full.height / 2},
            step,
            tilt,
            {cvCeil((bounds.width + margin) / step), cvCeil((bounds.height + margin) / step)}};
}

class HaarDetector : public Detector
{
public:
    std::vector<Detection> guess(const Pyramid& photo) const override
    {
        std::vector<Votes> groups;
        for (const float tilt : {0.0F, -kSearchTilt, kSearchTilt})
            search(photo, tilt, groups);
        std::vector<Detection> guesses(groups.size());
        std::transform(groups.begin(), groups.end(), guesses.begin(), [](const Votes& votes) {
            return Detection{votes.mean(), votes.count()};
        });
        return guesses;
    }

    std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const override
    {
        const Votes votes = voteOnFace(photo, guess);
        if (votes.count() < kWindowsOfAFace)
            return std::nullopt;
        return Detection{alignByEyes(photo, votes.mean()), votes.count()};
    }

private:
    using Cascade = Pool<cv::CascadeClassifier>;

    /// Returns every accepted window, in an order that does not depend on the threads.
    static std::vector<cv::Rect> scan(const Cascade& cascade, const cv::Mat& image, double growth,
                                      int smallest, int largest)
    {
        return cascade.use([&](cv::CascadeClassifier& classifier) {
            std::vector<cv::Rect> windows;
            classifier.detectMultiScale(image, windows, growth, 0, 0, {smallest, smallest},
                                        {largest, largest});
            std::sort(windows.begin(), windows.end(), [](const cv::Rect& a, const cv::Rect& b) {
                return std::tie(b.width, a.y, a.x, a.height) < std::tie(a.width, b.y, b.x, b.height);
            });
            return windows;
        });
    }

    static void vote(const Cascade& cascade, const Pyramid& photo, const View& view, int smallest,
                     int largest, Votes& votes)
    {
        cv::Mat image = photo.render(view);
        cv::normalize(image, image, 0, 255, cv::NORM_MINMAX);
        for (const cv::Rect& window : scan(cascade, image, 1.1, smallest, largest))
            votes.add(view.toPhoto(window));
    }

    /// OpenCV steps by two pixels through its first octave of sizes, and by one from there on. Searching an octave
    /// at a time keeps the longer step until the faces are large, where the short one costs little.
    void search(const Pyramid& photo, float tilt, std::vector<Votes>& groups) const
    {
        const auto longerSide = static_cast<float>(std::max(photo.size().width, photo.size().height));
        float smallest =
            std::max(kSmallestFace, longerSide * kSmallestShare) * (tilt == 0 ? 1 : kTiltedFaceFactor);
        for (bool last = false; !last; smallest *= 2)
        {
            last = smallest > longerSide / 8;
            const View view = wholeView(photo.size(), smallest, tilt);
            const cv::Mat image = evened(photo.render(view, cv::BORDER_CONSTANT));
            for (const cv::Rect& window : scan(faces_, image, 1.2, 0, last ? 0 : 2 * kWindow - 1))
                addToGroup(view.toPhoto(window), groups);
        }
    }

    Votes voteOnFace(const Pyramid& photo, const FacePose& guess) const
    {
        Votes votes;
        View view = View::of(guess, 56, {84, 84});
        for (const float turn : {5.F, 15.F, 25.F})
        {
            for (const float side : {-1.F, 1.F})
            {
                view.tilt = guess.tilt + side * turn * kDegree;
                view.mirrored = side > 0; // The cascade is not quite symmetric
                vote(faces_, photo, view, 44, 74, votes);
            }
            if (votes.count() < 2)
                break;
        }
        return votes;
    }

    /// `side` is -1 for the eye on the photo's left and 1 for the other.
    std::optional<cv::Point2f> findEye(const Pyramid& photo, const FacePose& face, float side) const
    {
        View view = View::of(face, 116, {52, 52});
        view.centre = pointOn(face, {side * kEye.x, kEye.y});
        view.mirrored = side > 0;
        Votes votes;
        vote(eyes_, photo, view, 20, 40, votes);
        return votes.count() >= 3 ? std::optional(votes.mean().centre) : std::nullopt;
    }

    /// The eyes and the face's windows err independently, so a pose between the two beats either.
    FacePose alignByEyes(const Pyramid& photo, FacePose face) const
    {
        const auto left = findEye(photo, face, -1);
        const auto right = left ? findEye(photo, face, 1) : std::nullopt;
        if (!left || !right)
            return face;
        const cv::Point2f line = *right - *left;
        face.centre += 0.6F * ((*left + *right) / 2 - pointOn(face, {0, kEye.y}));
        face.side *= std::pow(std::hypot(line.x, line.y) / (2 * kEye.x * face.side), 0.3F);
        face.tilt += 0.6F * (std::atan2(line.y, line.x) - face.tilt);
        return face;
    }

    Cascade faces_{[] { return loadCascade("haarcascade_frontalface_alt2.xml"); }};
    Cascade eyes_{[] { return loadCascade("haarcascade_righteye_2splits.xml"); }};
};

} // namespace

std::shared_ptr<const Detector> makeHaarDetector()
{
    return std::make_shared<HaarDetector>();
}

} // namespace xfacekit
