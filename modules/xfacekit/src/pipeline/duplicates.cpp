// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "duplicates.hpp"

#include "../jobs.hpp"
#include "xfacekit/photo_recognizer.hpp"

namespace xfacekit {
namespace {

constexpr size_t kSampledCrops = 5;
constexpr int kNobody = -1;

std::vector<cv::Mat> sampleOf(const std::vector<cv::Mat>& crops)
{
    std::vector<cv::Mat> sample(std::min(crops.size(), kSampledCrops));
    for (size_t i = 0; i < sample.size(); ++i)
        sample[i] = crops[i * crops.size() / sample.size()];
    return sample;
}

/// Asks about a sample of each person's crops on all threads, and keeps the answers that name somebody.
template <typename Ask>
std::map<int, int> askAboutEach(const CropsByLabel& people, Ask ask)
{
    std::vector<std::pair<int, int>> answers;
    for (const auto& person : people)
        answers.emplace_back(person.first, kNobody);
    runJobs(static_cast<int>(answers.size()),
            [&](int i) { answers[i].second = ask(answers[i].first, sampleOf(people.at(answers[i].first))); });
    std::map<int, int> named;
    std::copy_if(answers.begin(), answers.end(), std::inserter(named, named.end()),
                 [](const auto& answer) { return answer.second != kNobody; });
    return named;
}

/// Splits people in two so that each is apart from their nearest, except at one place of an odd cycle.
std::map<int, bool> apartFromNearest(const std::map<int, int>& nearest)
{
    std::map<int, bool> sides;
    for (const auto& start : nearest)
    {
        std::vector<int> chain;
        int label = start.first;
        for (; nearest.count(label) != 0 && sides.emplace(label, false).second; label = nearest.at(label))
            chain.push_back(label);
        bool side = sides.count(label) != 0 && sides[label];
        for (auto link = chain.rbegin(); link != chain.rend(); ++link)
            sides[*link] = side = !side;
    }
    return sides;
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
    return askAboutEach(newcomers, [&](int, const std::vector<cv::Mat>& crops) {
        std::vector<int> labels;
        std::vector<double> distances;
        recognizer.predictPooled(crops, 1, labels, distances);
        const auto passes = [&](const cv::Mat& crop) {
            return recognizer.verify(crop, labels[0]) < kStrangerDistance;
        };
        // One misfiled photo must not decide.
        const bool isSame =
            distances[0] < limit &&
            2 * static_cast<size_t>(std::count_if(crops.begin(), crops.end(), passes)) >= crops.size();
        return isSame ? labels[0] : kNobody;
    });
}

// A recognizer tells its own photos apart whoever they show, so it can only propose pairs: each person and
// their nearest. A second one, trained on one half of the people, then judges the other half as newcomers.
std::map<int, int> findEnrolledTwice(const cv::face::GalleryRecognizer& recognizer,
                                     const CropsByLabel& people)
{
    if (people.size() < 2)
        return {};
    const std::map<int, int> nearest =
        askAboutEach(people, [&](int label, const std::vector<cv::Mat>& crops) {
            std::vector<int> labels;
            std::vector<double> distances;
            recognizer.predictPooled(crops, 2, labels, distances);
            return labels[labels[0] == label ? 1 : 0];
        });

    std::vector<cv::Mat> crops;
    std::vector<int> labels;
    CropsByLabel suspects;
    for (const auto& [label, isSuspect] : apartFromNearest(nearest))
    {
        if (isSuspect)
        {
            suspects[label] = people.at(label);
            continue;
        }
        const std::vector<cv::Mat> sample = sampleOf(people.at(label));
        crops.insert(crops.end(), sample.begin(), sample.end());
        labels.resize(crops.size(), label);
    }
    const auto judge = cv::face::createRecognizer(kDefaultAlgorithm);
    judge->update(crops, labels);
    return findAlreadyEnrolled(*judge, suspects);
}

} // namespace xfacekit
