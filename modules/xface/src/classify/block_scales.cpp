// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "block_scales.hpp"

#include "../parallel.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

// A sample is enough, and keeps one much-photographed person from deciding.
constexpr size_t kMostPeople = 128;
constexpr int kMostPhotosEach = 8;

using Sample = std::vector<std::vector<int>>;

Sample sampleRows(const std::vector<Range>& people)
{
    std::vector<Range> ordered = people;
    std::stable_partition(ordered.begin(), ordered.end(), [](const Range& rows) { return rows.size() > 1; });
    Sample sample(std::min(ordered.size(), kMostPeople));
    for (size_t person = 0; person < sample.size(); ++person)
    {
        const int count = std::min(ordered[person].size(), kMostPhotosEach);
        for (int i = 0; i < count; ++i)
            sample[person].push_back(ordered[person].start + i * ordered[person].size() / count);
    }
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
Scatter scatterOf(const Mat& block, const Sample& sample, int photos)
{
    std::vector<int> totalSum(block.cols);
    std::vector<std::int16_t> personSum(block.cols);
    double energy = 0;
    double personEnergy = 0;
    for (const std::vector<int>& rows : sample)
    {
        std::fill(personSum.begin(), personSum.end(), 0);
        for (const int row : rows)
        {
            energy += energyOf<int>(block.ptr(row), block.cols);
            std::transform(personSum.begin(), personSum.end(), block.ptr(row), personSum.begin(),
                           std::plus<>());
        }
        personEnergy += energyOf<int64>(personSum.data(), block.cols) / static_cast<double>(rows.size());
        std::transform(totalSum.begin(), totalSum.end(), personSum.begin(), totalSum.begin(), std::plus<>());
    }
    return {(energy - personEnergy) / (photos - static_cast<double>(sample.size())),
            (energy - energyOf<int64>(totalSum.data(), block.cols) / photos) / (photos - 1)};
}

} // namespace

std::vector<float> learnBlockScales(const FeatureSpace& space, const Mat& values,
                                    const std::vector<Range>& people)
{
    const Sample sample = sampleRows(people);
    const int peopleCount = static_cast<int>(sample.size());
    const int photos = std::accumulate(sample.begin(), sample.end(), 0, [](int sum, const auto& rows) {
        return sum + static_cast<int>(rows.size());
    });
    const int evidence = std::min(peopleCount - 1, photos - peopleCount);
    std::vector<float> scales(space.blocks(), 1);
    if (evidence == 0)
        return scales;

    std::vector<Scatter> scatters(space.blocks());
    forEachIndex(space.blocks(), [&](int block) {
        scatters[block] = scatterOf(
            values.colRange(block * space.blockLength(), (block + 1) * space.blockLength()), sample, photos);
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
    std::transform(weights.begin(), weights.end(), scales.begin(),
                   [&](double weight) { return static_cast<float>(std::sqrt(tempered(weight) / largest)); });
    return scales;
}

} // namespace cv::xface
