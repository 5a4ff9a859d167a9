// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "metric_learning.hpp"

#include "../learn/algebra.hpp"
#include "../learn/axes.hpp"
#include "../learn/vectors.hpp"
#include "../parallel.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// Some photos of some people: enough, and too few for one much-photographed person to decide.
struct Sample
{
    Mat values;
    std::vector<Range> people; // Their rows, those with several photos first
};

/// People spread evenly over the group. Those with one photo come in only if few have more.
std::vector<Member> choosePeople(std::vector<Member> members)
{
    constexpr size_t kMostPeople = 96;
    const auto firstSingle = std::stable_partition(
        members.begin(), members.end(), [](const Member& member) { return member.photos.rows > 1; });
    const auto several = static_cast<size_t>(firstSingle - members.begin());
    std::vector<Member> chosen(std::min(members.size(), kMostPeople));
    for (size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = members[i * std::max(several, chosen.size()) / chosen.size()];
    return chosen;
}

Sample drawSample(const FeatureSpace& space, const std::vector<Member>& members)
{
    constexpr int kMostPhotosEach = 6;
    Sample sample;
    int rows = 0;
    for (const Member& member : members)
    {
        sample.people.emplace_back(rows, rows + std::min(member.photos.rows, kMostPhotosEach));
        rows = sample.people.back().end;
    }
    sample.values.create(rows, space.length(), CV_8U);
    forEachIndex(static_cast<int>(members.size()), [&](int person) {
        const Range range = sample.people[person];
        const Mat& photos = members[person].photos;
        for (int i = 0; i < range.size(); ++i)
            space.unpackValues(photos.ptr(i * photos.rows / range.size()),
                               sample.values.ptr(range.start + i));
    });
    return sample;
}

template <typename Sum, typename Value>
double energyOf(const Value* values, int count)
{
    return static_cast<double>(std::inner_product(values, values + count, values, Sum{0}, std::plus<>(),
                                                  [](Sum a, Sum b) { return a * b; }));
}

struct Scatter
{
    double within = 0;
    double total = 0;
};

/// The variances of one block's columns.
Scatter scatterOf(const Mat& block, const std::vector<Range>& people)
{
    std::vector<int> totalSum(block.cols);
    std::vector<std::int16_t> personSum(block.cols);
    double energy = 0;
    double personEnergy = 0;
    for (const Range& rows : people)
    {
        std::fill(personSum.begin(), personSum.end(), 0);
        for (int row = rows.start; row < rows.end; ++row)
        {
            energy += energyOf<int>(block.ptr(row), block.cols);
            std::transform(personSum.begin(), personSum.end(), block.ptr(row), personSum.begin(),
                           std::plus<>());
        }
        personEnergy += energyOf<int64>(personSum.data(), block.cols) / rows.size();
        std::transform(totalSum.begin(), totalSum.end(), personSum.begin(), totalSum.begin(), std::plus<>());
    }
    return {(energy - personEnergy) / (block.rows - static_cast<double>(people.size())),
            (energy - energyOf<int64>(totalSum.data(), block.cols) / block.rows) / (block.rows - 1)};
}

Mat learnBlockScales(const FeatureSpace& space, const Sample& sample)
{
    const int people = static_cast<int>(sample.people.size());
    const int evidence = std::min(people - 1, sample.values.rows - people);
    Mat scales(1, space.blocks(), CV_32F, Scalar(1));
    if (evidence == 0)
        return scales;

    std::vector<Scatter> scatters(space.blocks());
    forEachIndex(space.blocks(), [&](int block) {
        const int start = block * space.blockLength();
        scatters[block] =
            scatterOf(sample.values.colRange(start, start + space.blockLength()), sample.people);
    });
    double meanTotal = 0;
    for (const Scatter& scatter : scatters)
        meanTotal += scatter.total / space.blocks();

    // The weight of a matched filter is signal / noise^2. The floors keep near-copies of one photo, and blocks
    // that never change, from looking free of noise.
    constexpr double kLeastSignal = 0.003;
    std::vector<double> weights;
    for (const Scatter& scatter : scatters)
    {
        const double noise = std::max({scatter.within, scatter.total / 2, meanTotal / 2, 1.0});
        weights.push_back(std::max(scatter.total / noise - 1, kLeastSignal) / noise);
    }

    // A few people say little, so their weights stay near even.
    constexpr double kEvidenceForHalfTrust = 4;
    const double trust = evidence / (evidence + kEvidenceForHalfTrust);
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / space.blocks();
    const auto tempered = [&](double weight) { return trust * weight / mean + 1 - trust; };
    const double largest = tempered(*std::max_element(weights.begin(), weights.end()));
    std::transform(weights.begin(), weights.end(), scales.ptr<float>(),
                   [&](double weight) { return static_cast<float>(std::sqrt(tempered(weight) / largest)); });
    return scales;
}

/// Scaled blocks of the differences between two photos of a person. For someone with one photo, the difference
/// to the next person stands in: much of that is lighting too.
Mat sampleDifferences(const FeatureSpace& space, const Sample& sample, const Mat& scales)
{
    constexpr int kBlocksWanted = 1536;
    constexpr float kShareSubtracted = 0.7F; // What is left shortens what all faces have in common.
    std::vector<std::pair<int, int>> pairs;
    for (const Range& rows : sample.people)
        for (int row = rows.start; row < rows.end; ++row)
            if (row + 1 < (rows.size() > 1 ? rows.end : sample.values.rows))
                pairs.emplace_back(row, row + 1);
    const auto count = std::min<int>(static_cast<int>(pairs.size()), divUp(kBlocksWanted, space.blocks()));
    Mat differences(count * space.blocks(), space.blockLength(), CV_32F);
    const auto zero = static_cast<float>(space.zero());
    forEachIndex(count, [&](int i) {
        const auto [first, second] = pairs[i * pairs.size() / count];
        for (int block = 0; block < space.blocks(); ++block)
        {
            const std::uint8_t* values = sample.values.ptr(first, block * differences.cols);
            std::transform(values, values + differences.cols,
                           sample.values.ptr(second, block * differences.cols),
                           differences.ptr<float>(i * space.blocks() + block),
                           [zero, scale = scales.at<float>(block)](float a, float b) {
                               return (a - zero - kShareSubtracted * (b - zero)) * scale;
                           });
        }
    });
    return differences;
}

} // namespace

Metric learnMetric(const FeatureSpace& space, const std::vector<Member>& members)
{
    const Sample sample = drawSample(space, choosePeople(members));
    const Mat scales = learnBlockScales(space, sample);
    const Mat differences = sampleDifferences(space, sample, scales);
    if (differences.empty())
        return {scales, Mat(), Mat()};
    const Axes axes = leadingAxes(differences, Metric::kMostDirections);
    if (axes.rows.empty())
        return {scales, Mat(), Mat()};

    // Each direction comes down to the variance of the weakest one, on top of that of all the others.
    const double others =
        std::max(0.0, sumOfSquares(differences) -
                          std::accumulate(axes.energies.begin(), axes.energies.end(), 0.0)) /
        differences.cols;
    constexpr double kLeastKept = 0.2;
    Mat kept(1, axes.rows.rows, CV_32F);
    std::transform(axes.energies.begin(), axes.energies.end(), kept.ptr<float>(), [&](double energy) {
        return static_cast<float>(
            std::max(kLeastKept, std::sqrt((axes.energies.back() + others) / (energy + others))));
    });
    return {scales, axes.rows, kept};
}

} // namespace cv::xface
