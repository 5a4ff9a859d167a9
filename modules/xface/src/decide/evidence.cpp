// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "evidence.hpp"

#include "learn/vectors.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// The rules are fitted on few people with more different photos than this.
constexpr int kMostProfilePhotos = 8;

/// The dot product of two vectors, and the squared length of each.
struct Products
{
    double both = 0;
    double first = 0;
    double second = 0;

    double cosine() const { return both / std::sqrt(std::max(first * second, 1e-20)); }
};

/// Also gives the cosine in each region.
Products multiplyRegions(const Mat& first, const Mat& second, double* cosines)
{
    Products whole;
    for (int row = 0; row < first.rows; ++row)
    {
        const auto* a = first.ptr<float>(row);
        const auto* b = second.ptr<float>(row);
        const Products region{dot(a, b, first.cols), dot(a, a, first.cols), dot(b, b, first.cols)};
        whole = {whole.both + region.both, whole.first + region.first, whole.second + region.second};
        cosines[row] = region.cosine();
    }
    return whole;
}

/// Keeps a ratio finite where a stranger's score is near 0.
constexpr double kSmallScore = 0.02;

void addScores(const Mat_<double>& scores, int best, double weightLength, Evidence& facts)
{
    const double* score = scores[0];
    double runnerUp = scores.cols == 1 ? 0 : -DBL_MAX;
    double squares = 0;
    for (int person = 0; person < scores.cols; ++person)
    {
        if (person == best)
            continue;
        runnerUp = std::max(runnerUp, score[person]);
        squares += score[person] * score[person];
    }
    const double spread = std::sqrt(squares / std::max(scores.cols - 1, 1));
    const double top = std::max(score[best], kSmallScore);
    facts[kMargin] = score[best];
    facts[kRunnerUpShare] = std::max(runnerUp / top, -1.0);
    facts[kLogSpread] = std::log(spread + kSmallScore);
    // A few scores say little of the spread, so there a usual one is added.
    constexpr double kUsualSpread = 0.1;
    facts[kStandOut] =
        std::log(1 + top / std::hypot(spread, kUsualSpread * weightLength / std::sqrt(scores.cols)));
}

} // namespace

Profile::Profile(const Extractor& extractor, const Scorer& scorer, const Mat& samples,
                 double scorerWeightLength)
    : photos(std::min(samples.rows, kMostProfilePhotos)), weightLength(scorerWeightLength)
{
    thread_local Mat photo;
    for (int i = 0; i < photos; ++i)
    {
        extractor.decode(samples.row(spreadEvenly(i, photos, samples.rows)), photo);
        addScaled(photo, inverseLength(photo) / static_cast<float>(photos), features);
    }
    // Frames of someone who does not move are one photo, and their likeness promises nothing about the next.
    constexpr float kTightnessOfCopies = 0.982F;
    if (const float gain = inverseLength(features); photos > 1 && gain * kTightnessOfCopies < 1)
    {
        scale(features, gain);
        photos = 1;
    }
    whitened = features.clone();
    scorer.whiten(whitened);
}

Evidence gatherEvidence(const ScoredProbe& probe, int best, const Profile& person, int negatives)
{
    Evidence facts{};
    addScores(probe.scores, best, person.weightLength, facts);

    const int regions = probe.features.rows;
    AutoBuffer<double> buffer(regions);
    double* cosines = buffer.data();
    const Products plain = multiplyRegions(probe.features, person.features, cosines);
    const Products whitened = multiplyRegions(probe.whitened, person.whitened, cosines);
    facts[kCosine] = plain.cosine();
    facts[kWhitenedCosine] = whitened.cosine();
    facts[kUnexplained] = std::clamp(facts[kMargin] / std::max(whitened.cosine(), kSmallScore), 0.0, 1.5);

    // A shared mask or background matches in a few regions, and the same face in all.
    std::sort(cosines, cosines + regions);
    const int third = divUp(regions, 3);
    const int sixth = divUp(regions, 6);
    facts[kWeakRegions] = std::accumulate(cosines, cosines + third, 0.0) / third;
    facts[kStrongRegions] = std::accumulate(cosines + regions - sixth, cosines + regions, 0.0) / sixth;

    constexpr double kLeastEnergy = 1e-12;
    facts[kSharpness] = probe.sharpness;
    facts[kProbeNovelty] = std::sqrt(whitened.first / std::max(plain.first, kLeastEnergy));
    facts[kWeightLength] = person.weightLength;
    facts[kTightness] = std::sqrt(plain.second);
    facts[kPersonNovelty] = std::sqrt(whitened.second / std::max(plain.second, kLeastEnergy));
    facts[kInversePhotos] = 1.0 / person.photos;
    facts[kInversePeople] = 1.0 / probe.scores.cols;
    facts[kLogPeople] = std::log(probe.scores.cols);
    facts[kLogNegatives] = std::log(1 + negatives / 10.0);
    return facts;
}

} // namespace cv::xface
