// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "face_pool.hpp"

#include "xfacekit/photo_file.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <utility>

namespace xfacekit {
namespace {

constexpr size_t kMostSamples = 16;
constexpr size_t kLastPatterns = 3;

/// The correlation of patterns that one face reaches from frame to frame, and two faces hardly ever.
constexpr double kContinuous = 0.9;

/// A sample is not picked if it has less of the best one's sharpness, or repeats a picked one's pattern.
constexpr double kSharpEnough = 0.4;
constexpr double kRepeated = 0.99;

constexpr float kPictureSides = 2;
constexpr int kLargestPicture = 256;

cv::Mat blurred(const cv::Mat& image, double sigma)
{
    cv::Mat smooth;
    cv::GaussianBlur(image, smooth, {}, sigma);
    return smooth;
}

} // namespace

cv::Mat standardized(const cv::Mat& values)
{
    cv::Mat centred;
    values.convertTo(centred, CV_32F, 1, -cv::mean(values)[0]);
    cv::normalize(centred, centred);
    return centred;
}

cv::Rect squareAround(const FacePose& pose, float sides)
{
    const float side = sides * pose.side;
    return cv::Rect2f(pose.centre.x - side / 2, pose.centre.y - side / 2, side, side);
}

FaceSample::FaceSample(const Face& face, double time) : snapshot{face, {}}, seconds(time)
{
    cv::Mat fine;
    cv::resize(toGrey(face.crop), fine, {44, 64}, 0, 0, cv::INTER_LINEAR);
    fine.convertTo(fine, CV_32F);
    sharpness = cv::norm(fine, blurred(fine, 1)) / std::sqrt(fine.total());
    cv::Mat coarse;
    cv::resize(fine, coarse, fine.size() / 2, 0, 0, cv::INTER_AREA);
    pattern = standardized(blurred(coarse, 0.8) - blurred(coarse, 2));
}

void FaceSample::photograph(const cv::Mat& frame)
{
    const cv::Mat head = frame(squareAround(snapshot.face.pose, kPictureSides) & cv::Rect({}, frame.size()));
    const double scale = std::min(1.0, 1.0 * kLargestPicture / std::max(head.cols, head.rows));
    cv::resize(head, snapshot.picture, {}, scale, scale, scale < 0.5 ? cv::INTER_AREA : cv::INTER_LINEAR);
}

double FacePool::sharpness() const
{
    std::vector<double> values;
    values.reserve(samples_.size());
    for (const FaceSample& sample : samples_)
        values.push_back(sample.sharpness);
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double FacePool::correlationWith(const FaceSample& sample) const
{
    double highest = -1;
    for (const cv::Mat& pattern : lastPatterns_)
        highest = std::max(highest, pattern.dot(sample.pattern));
    return highest;
}

bool FacePool::isContinuedBy(const FaceSample& sample) const
{
    return correlationWith(sample) > kContinuous;
}

bool FacePool::add(const FaceSample& sample)
{
    if (empty())
        firstSeen_ = sample.seconds;
    lastSeen_ = sample.seconds;
    lastPatterns_.push_back(sample.pattern);
    if (lastPatterns_.size() > kLastPatterns)
        lastPatterns_.pop_front();

    const bool kept = keep(sample);
    while (samples_.size() > kMostSamples)
    {
        partSeconds_ *= 2;
        for (const FaceSample& earlier : std::exchange(samples_, {}))
            keep(earlier);
    }
    return kept;
}

void FacePool::append(const FacePool& later)
{
    const double first = empty() ? later.firstSeen_ : firstSeen_;
    for (const FaceSample& sample : later.samples_)
        add(sample);
    firstSeen_ = first;
    lastSeen_ = later.lastSeen_;
    lastPatterns_ = later.lastPatterns_;
}

std::vector<cv::Mat> FacePool::crops() const
{
    std::vector<cv::Mat> crops;
    crops.reserve(samples_.size());
    for (const FaceSample& sample : samples_)
        crops.push_back(sample.snapshot.face.crop);
    return crops;
}

long long FacePool::partOf(const FaceSample& sample) const
{
    return static_cast<long long>((sample.seconds - firstSeen_) / partSeconds_);
}

bool FacePool::keep(const FaceSample& sample)
{
    if (empty() || partOf(sample) != partOf(samples_.back()))
        samples_.push_back(sample);
    else if (sample.sharpness > samples_.back().sharpness)
        samples_.back() = sample;
    else
        return false;
    return true;
}

/// Farthest-point sampling: each pick is the sample that is least like those picked before.
std::vector<Snapshot> pickSnapshots(std::vector<FaceSample> samples, size_t count)
{
    std::ranges::sort(samples,
                      [](const FaceSample& a, const FaceSample& b) { return a.sharpness > b.sharpness; });
    while (samples.size() > 1 && samples.back().sharpness < kSharpEnough * samples.front().sharpness)
        samples.pop_back();

    std::vector<Snapshot> picked;
    std::vector<double> likeness(samples.size(), -1);
    while (picked.size() < std::min(count, samples.size()))
    {
        const size_t next = std::ranges::min_element(likeness) - likeness.begin();
        if (likeness[next] > kRepeated)
            break;
        picked.push_back(samples[next].snapshot);
        for (size_t i = 0; i < samples.size(); ++i)
            likeness[i] =
                std::max(likeness[i], i == next ? 1 : samples[i].pattern.dot(samples[next].pattern));
    }
    return picked;
}

std::vector<cv::Mat> cropsOf(const std::vector<Snapshot>& snapshots)
{
    std::vector<cv::Mat> crops;
    crops.reserve(snapshots.size());
    for (const Snapshot& snapshot : snapshots)
        crops.push_back(snapshot.face.crop);
    return crops;
}

} // namespace xfacekit
