// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "duplicates.hpp"

#include "../jobs.hpp"
#include "xfacekit/photo_recognizer.hpp"

#include <ranges>

namespace xfacekit {
namespace {

constexpr size_t kSampledCrops = 5;
constexpr int kSketchLength = 509; // A prime, so that it shares no period with blocks of features

struct Sample
{
    int label;
    std::vector<cv::Mat> crops;
};

std::vector<Sample> samplesOf(const CropsByLabel& people)
{
    std::vector<Sample> samples;
    for (const auto& [label, crops] : people)
    {
        const size_t count = std::min(crops.size(), kSampledCrops);
        samples.push_back({label, {}});
        for (size_t i = 0; i < count; ++i)
            samples.back().crops.push_back(crops[i * crops.size() / count]);
    }
    return samples;
}

/// Gives each person a unit row: their mean features less everyone's, folded into a short sketch.
cv::Mat sketchesOf(const cv::face::GalleryRecognizer& recognizer, const std::vector<Sample>& samples)
{
    cv::Mat sketches = cv::Mat::zeros(static_cast<int>(samples.size()), kSketchLength, CV_32F);
    runJobs(sketches.rows, [&](int i) {
        cv::Mat features;
        for (const cv::Mat& crop : samples[i].crops)
        {
            recognizer.getFeatures(crop, features);
            for (int begin = 0; begin < features.cols; begin += kSketchLength)
            {
                const cv::Mat piece =
                    features.colRange(begin, std::min(begin + kSketchLength, features.cols));
                cv::Mat sum = sketches.row(i).colRange(0, piece.cols);
                cv::scaleAdd(piece, 1. / static_cast<double>(samples[i].crops.size()), sum, sum);
            }
        }
    });
    cv::Mat mean;
    cv::reduce(sketches, mean, 0, cv::REDUCE_AVG);
    for (int i = 0; i < sketches.rows; ++i)
        cv::normalize(sketches.row(i) - mean, sketches.row(i));
    return sketches;
}

/// Splits the rows in two, so that each is on another side than its nearest.
std::vector<bool> apartFromNearest(const cv::Mat& rows)
{
    cv::Mat distances;
    cv::Mat nearest;
    cv::batchDistance(rows, rows, distances, CV_32F, nearest, cv::NORM_L2SQR, 2);
    std::vector<bool> seen(rows.rows);
    std::vector<bool> sides(rows.rows);
    for (int start = 0; start < rows.rows; ++start)
    {
        std::vector<int> chain;
        int row = start;
        for (; !seen[row]; row = nearest.at<int>(row, nearest.at<int>(row, 0) == row ? 1 : 0))
        {
            seen[row] = true;
            chain.push_back(row);
        }
        bool side = sides[row];
        for (const int link : std::views::reverse(chain))
            sides[link] = side = !side;
    }
    return sides;
}

cv::Ptr<cv::face::GalleryRecognizer> createJudge(const cv::face::GalleryRecognizer& recognizer)
{
    auto judge = recognizer.cloneEmpty();
    return judge->hasScale() ? judge : cv::face::createRecognizer(kDefaultAlgorithm);
}

} // namespace

std::map<int, int> findAlreadyEnrolled(const cv::face::GalleryRecognizer& recognizer,
                                       const CropsByLabel& newcomers)
{
    if (recognizer.empty() || !recognizer.hasScale())
        return {};
    // The fewer its people, the less a gallery knows of how alike two faces can be.
    const auto people = static_cast<double>(listPeople(recognizer).size());
    const double limit = kStrangerDistance * people / (people + 1);

    const std::vector<Sample> samples = samplesOf(newcomers);
    std::vector<cv::Mat> crops;
    for (const Sample& sample : samples)
        crops.insert(crops.end(), sample.crops.begin(), sample.crops.end());
    std::vector<int> labels;
    std::vector<double> distances;
    recognizer.predictNearest(crops, labels, distances);

    // Half of the crops must name one person, so that a misfiled photo does not decide, and all must together.
    std::map<int, int> duplicates;
    size_t next = 0;
    for (const Sample& sample : samples)
    {
        std::map<int, size_t> votes;
        for (const size_t end = next + sample.crops.size(); next < end; ++next)
            if (distances[next] < kStrangerDistance)
                ++votes[labels[next]];
        if (votes.empty())
            continue;
        std::vector<int> nearest;
        std::vector<double> pooled;
        recognizer.predictPooled(sample.crops, 1, nearest, pooled);
        if (pooled[0] < limit && 2 * votes[nearest[0]] >= sample.crops.size())
            duplicates[sample.label] = nearest[0];
    }
    return duplicates;
}

// A recognizer tells its own photos apart whoever they show, so a second one must judge. It is trained on one
// half of the people, and takes the other half as newcomers. Look-alikes are put in different halves.
std::map<int, int> findEnrolledTwice(const cv::face::GalleryRecognizer& recognizer,
                                     const CropsByLabel& people)
{
    if (people.size() < 2)
        return {};
    const std::vector<Sample> samples = samplesOf(people);
    const std::vector<bool> isNewcomer = apartFromNearest(sketchesOf(recognizer, samples));
    std::vector<cv::Mat> crops;
    std::vector<int> labels;
    CropsByLabel newcomers;
    for (size_t i = 0; i < samples.size(); ++i)
    {
        std::vector<cv::Mat>& half = isNewcomer[i] ? newcomers[samples[i].label] : crops;
        half.insert(half.end(), samples[i].crops.begin(), samples[i].crops.end());
        labels.resize(crops.size(), samples[i].label);
    }
    const auto judge = createJudge(recognizer);
    judge->update(crops, labels);
    return findAlreadyEnrolled(*judge, newcomers);
}

} // namespace xfacekit
