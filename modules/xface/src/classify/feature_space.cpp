// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "feature_space.hpp"

#include "../kernels/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

constexpr int kMaxBlocks = 4096;
constexpr int kMaxLength = 1 << 19;

/// Centring works in quarters of a level.
constexpr int kSteps = 4;
constexpr float kShareOfMeanRemoved = 0.7F;

} // namespace

FeatureSpace::FeatureSpace(int blocks, int channels, bool centred)
    : blocks_(blocks), channels_(channels), blockLength_(static_cast<int>(alignSize(channels, kVectorBytes))),
      centred_(centred)
{
    if (blocks > kMaxBlocks || blocks > kMaxLength / blockLength_)
        CV_Error(Error::StsOutOfRange,
                 format("These settings give %d blocks of %d features, and the limits are %d blocks and %d "
                        "features in all. Raise blockSize, or lower blockOverlap or secondFilters",
                        blocks, channels, kMaxBlocks, kMaxLength));
}

void FeatureSpace::pack(const std::uint8_t* levels, std::uint8_t* packed) const
{
    const int count = packedLength();
    if (centred_)
        std::transform(levels, levels + count, levels + count, packed,
                       [](int low, int high) { return static_cast<std::uint8_t>(low | high << 4); });
    else
        std::copy_n(levels, count, packed);
}

void FeatureSpace::unpackValues(const std::uint8_t* packed, std::uint8_t* values) const
{
    const int count = packedLength();
    const int mask = highestLevel();
    std::transform(packed, packed + count, values,
                   [mask](int byte) { return static_cast<std::uint8_t>(byte & mask); });
    if (centred_)
        std::transform(packed, packed + count, values + count,
                       [](int byte) { return static_cast<std::uint8_t>(byte >> 4); });
    toValues(values, values);
}

void FeatureSpace::toValues(const std::uint8_t* levels, std::uint8_t* values) const
{
    const int count = length();
    if (levels != values)
        std::copy_n(levels, count, values);
    if (!centred_)
        return;
    const int step = blockLength_;
    const float toMean = kSteps * kShareOfMeanRemoved / static_cast<float>(blocks_);
    for (int start = 0; start < step; start += kVectorBytes)
    {
        std::uint16_t sums[kVectorBytes] = {};
        for (int block = start; block < count; block += step)
            for (int i = 0; i < kVectorBytes; ++i)
                sums[i] += values[block + i];
        std::uint8_t shifts[kVectorBytes];
        for (int i = 0; i < kVectorBytes; ++i)
            shifts[i] = static_cast<std::uint8_t>(static_cast<float>(zero()) + 0.5F -
                                                  static_cast<float>(sums[i]) * toMean);
        for (int block = start; block < count; block += step)
            for (int i = 0; i < kVectorBytes; ++i)
                values[block + i] = static_cast<std::uint8_t>(kSteps * values[block + i] + shifts[i]);
    }
}

int FeatureSpace::blockEnergy(const std::uint8_t* values, int block) const
{
    const std::uint8_t* first = values + static_cast<size_t>(block) * blockLength_;
    int energy = 0;
    for (int i = 0; i < blockLength_; ++i)
    {
        const auto feature = static_cast<std::int16_t>(first[i] - zero());
        energy += feature * feature;
    }
    return energy;
}

void FeatureSpace::toFloats(const std::uint8_t* values, Mat& features) const
{
    _InputArray(values, length()).getMat().reshape(1, blocks_).convertTo(features, CV_32F, 1, -zero());
}

double FeatureSpace::lengthOf(const std::uint8_t* values) const
{
    double energy = 0;
    for (int block = 0; block < blocks_; ++block)
        energy += blockEnergy(values, block);
    return std::sqrt(std::max(energy, 1.0));
}

Mat FeatureSpace::toUnitVector(const std::uint8_t* levels) const
{
    Mat values(blocks_, blockLength_, CV_8U);
    toValues(levels, values.ptr());
    const auto scale = static_cast<float>(1 / lengthOf(values.ptr()));
    Mat features(1, blocks_ * channels_, CV_32F);
    for (int block = 0; block < blocks_; ++block)
        std::transform(
            values.ptr(block), values.ptr(block) + channels_, features.ptr<float>(0, block * channels_),
            [scale, zero = zero()](int value) { return static_cast<float>(value - zero) * scale; });
    return features;
}

} // namespace cv::xface
