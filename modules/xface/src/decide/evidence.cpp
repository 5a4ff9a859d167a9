// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "evidence.hpp"

#include "kernels/kernels.hpp"
#include "learn/vectors.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// The rules are fitted on few people with more different photos than this.
constexpr int kMostProfilePhotos = 10;

/// A network's features are longer. Comparing them photo by photo would slow a prediction, and names nobody more.
constexpr size_t kLongestComparedByPhoto = 4096;

/// Keeps a ratio finite where a stranger's score is near 0.
constexpr double kSmallScore = 0.02;
constexpr double kLeastEnergy = 1e-12;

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
        std::array<float, 3> sums{};
        kernels().dotAndSquares(first.ptr<float>(row), second.ptr<float>(row), first.cols, sums.data());
        const Products region{sums[0], sums[1], sums[2]};
        whole = {whole.both + region.both, whole.first + region.first, whole.second + region.second};
        cosines[row] = region.cosine();
    }
    return whole;
}

void addScores(const Mat_<double>& scores, int best, Evidence& facts)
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
    facts[kStandOut] = std::log(1 + top / std::hypot(spread, kUsualSpread / std::sqrt(scores.cols)));
    facts[kInversePeople] = 1.0 / scores.cols;
    facts[kLogPeople] = std::log(scores.cols);
}

/// A shared mask or background matches in a few regions, and the same face in all. Sorts the cosines.
void addRegions(double* cosines, int regions, int columns, Evidence& facts)
{
    const auto meanOf = [&](int first, int count, int step = 1) {
        double total = 0;
        for (int i = 0; i < count; ++i)
            total += cosines[first + i * step];
        return total / count;
    };
    const int third = divUp(regions, 3);
    const int sixth = divUp(regions, 6);
    facts[kTopRegions] = meanOf(0, third);
    facts[kMiddleRegions] = meanOf(regions / 3, third);
    facts[kBottomRegions] = meanOf(regions - third, third);
    facts[kOuterRegions] = meanOf(0, regions / columns, columns);
    facts[kInnerRegions] = meanOf(columns - 1, regions / columns, columns);
    std::sort(cosines, cosines + regions);
    facts[kWeakRegions] = meanOf(0, third);
    facts[kStrongRegions] = meanOf(regions - sixth, sixth);
}

} // namespace

Profile::Profile(const Extractor& extractor, const Scorer& scorer, const Mat& samples,
                 double scorerWeightLength)
    : photos(std::min(samples.rows, kMostProfilePhotos)), regionColumns(extractor.regionColumns()),
      weightLength(scorerWeightLength)
{
    thread_local auto& photo = face::detail::newForThread<Mat>();
    for (int i = 0; i < photos; ++i)
    {
        extractor.decode(samples.row(spreadEvenly(i, photos, samples.rows)), photo);
        const double energy = std::max<double>(sumOfSquares(photo), kLeastEnergy);
        logLength += std::log(energy) / 2 / photos;
        addScaled(photo, static_cast<float>(1 / std::sqrt(energy) / photos), features);
        if (photo.total() > kLongestComparedByPhoto)
            continue;
        const Mat& own = eachPhoto.emplace_back(photo.clone());
        scorer.whiten(own);
        scale(own, inverseLength(own));
    }
    // Frames of someone who does not move are one photo, and their likeness promises nothing about the next.
    constexpr float kTightnessOfCopies = 0.982F;
    areCopies = photos > 1 && inverseLength(features) * kTightnessOfCopies < 1;
    if (areCopies)
    {
        photo.convertTo(features, CV_32F, inverseLength(photo));
        photos = 1;
    }
    whitened = features.clone();
    scorer.whiten(whitened);
    texture = meanRow(whitened);
}

double logNegatives(int negatives)
{
    return std::log(1 + negatives / 10.0);
}

Evidence gatherEvidence(const ScoredProbe& probe, int best, const Profile& person, int negatives)
{
    Evidence facts{};
    addScores(probe.scores, best, facts);

    AutoBuffer<double> cosines(probe.features.rows);
    facts[kSharedTexture] = multiplyRegions(meanRow(probe.whitened), person.texture, cosines.data()).cosine();
    const Products plain = multiplyRegions(probe.features, person.features, cosines.data());
    const Products whitened = multiplyRegions(probe.whitened, person.whitened, cosines.data());
    addRegions(cosines.data(), probe.features.rows, person.regionColumns, facts);
    facts[kCosine] = plain.cosine();
    facts[kWhitenedCosine] = whitened.cosine();
    if (person
            .areCopies) // Their mean has less noise, and so scores higher for everybody than one photo would.
        facts[kMargin] = std::min(facts[kMargin], whitened.cosine());
    facts[kUnexplained] = std::clamp(facts[kMargin] / std::max(whitened.cosine(), kSmallScore), 0.0, 1.5);
    for (const Mat& photo : person.eachPhoto)
        facts[kNearestPhoto] =
            std::max(facts[kNearestPhoto],
                     dot(probe.whitened, photo) / std::sqrt(std::max(whitened.first, kLeastEnergy)));

    facts[kProbeLogLength] = std::log(std::max(plain.first, kLeastEnergy)) / 2;
    facts[kSharpness] = probe.sharpness;
    facts[kProbeNovelty] = std::sqrt(whitened.first / std::max(plain.first, kLeastEnergy));
    facts[kWeightLength] = person.weightLength;
    facts[kPersonLogLength] = person.logLength;
    facts[kTightness] = std::sqrt(plain.second);
    facts[kPersonNovelty] = std::sqrt(whitened.second / std::max(plain.second, kLeastEnergy));
    facts[kInversePhotos] = 1.0 / person.photos;
    facts[kLogNegatives] = logNegatives(negatives);
    return facts;
}

} // namespace cv::xface
