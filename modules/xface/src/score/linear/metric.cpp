// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "metric.hpp"

#include "common/parallel.hpp"
#include "gallery/gallery.hpp"
#include "learn/vectors.hpp"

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
std::vector<Range> choosePeople(std::vector<Range> people)
{
    constexpr size_t kMostPeople = 96;
    const auto firstSingle = std::stable_partition(people.begin(), people.end(),
                                                   [](const Range& rows) { return rows.size() > 1; });
    const auto several = static_cast<size_t>(firstSingle - people.begin());
    std::vector<Range> chosen(std::min(people.size(), kMostPeople));
    for (size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = people[i * std::max(several, chosen.size()) / chosen.size()];
    return chosen;
}

Sample drawSample(const Mat& values, const std::vector<Range>& people)
{
    constexpr int kMostPhotosEach = 6;
    Sample sample;
    std::vector<Mat> chosen;
    for (const Range& rows : people)
    {
        const int start = static_cast<int>(chosen.size());
        const int count = std::min(rows.size(), kMostPhotosEach);
        for (int i = 0; i < count; ++i)
            chosen.push_back(values.row(rows.start + spreadEvenly(i, count, rows.size())));
        sample.people.emplace_back(start, start + count);
    }
    vconcat(chosen, sample.values);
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

/// How far a sample's scatter is believed, from 0 to 1. It needs several people, and several photos of some.
double trustIn(const Sample& sample)
{
    constexpr double kFreedomForHalfTrust = 4;
    const int people = static_cast<int>(sample.people.size());
    const int freedom = std::min(people - 1, sample.values.rows - people);
    return freedom / (freedom + kFreedomForHalfTrust);
}

Mat learnBlockScales(const FeatureSpace& space, const Sample& sample)
{
    const double trust = trustIn(sample);
    Mat scales(1, space.blocks(), CV_32F, Scalar(1));
    if (trust == 0)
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

Metric::Metric(const FeatureSpace& space, const Mat& values, const std::vector<Range>& people,
               const Mat& usualScales)
{
    constexpr int kDirections = 16;
    constexpr double kPadding = 0.5;
    constexpr int kIterations = 2;
    const Sample sample = drawSample(values, choosePeople(people));
    blockScales_ = learnBlockScales(space, sample);
    // With one photo of each person, even the outline of a head is needed.
    if (!usualScales.empty() && sample.values.rows > static_cast<int>(sample.people.size()))
        for (int block = 0; block < space.blocks(); ++block)
            blockScales_.at<float>(block) *=
                static_cast<float>(1 - (1 - trustIn(sample)) * (1 - usualScales.at<float>(block)));
    withinClass_ = Shrinkage::whitening(sampleDifferences(space, sample, blockScales_), kDirections, kPadding,
                                        kIterations);
}

void Metric::apply(const Mat& features) const
{
    withinClass_.apply(features);
    for (int block = 0; block < blockScales_.cols; ++block)
        scale(features.row(block), blockScales_.at<float>(block));
}

} // namespace cv::xface
