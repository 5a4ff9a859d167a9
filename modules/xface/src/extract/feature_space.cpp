// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "feature_space.hpp"

#include "common/scratch.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>

namespace cv::xface {
namespace {

constexpr int kMaxBlocks = 4096;
constexpr int kMaxLength = 1 << 19;

/// Centring works in quarters of a level.
constexpr int kSteps = 4;
constexpr float kShareOfMeanRemoved = 0.7F;

} // namespace

FeatureSpace::FeatureSpace(int blocks, int channels, Coding coding)
    : blocks_(blocks), channels_(channels), blockLength_(static_cast<int>(alignSize(channels, kVectorBytes))),
      coding_(coding)
{
    if (blocks > kMaxBlocks || blocks > kMaxLength / blockLength_)
        CV_Error(Error::StsOutOfRange,
                 format("These settings give %d blocks of %d features, and the limits are %d blocks and %d "
                        "features in all. Raise blockSize, or lower blockOverlap or secondFilters",
                        blocks, channels, kMaxBlocks, kMaxLength));
}

void FeatureSpace::pack(const std::uint8_t* levels, std::uint8_t* sample) const
{
    const int count = sampleLength();
    if (isCentred())
        std::transform(levels, levels + count, levels + count, sample,
                       [](int low, int high) { return static_cast<std::uint8_t>(low | high << 4); });
    else
        std::copy_n(levels, count, sample);
}

void FeatureSpace::toValues(const std::uint8_t* sample, std::uint8_t* values) const
{
    const int count = sampleLength();
    const int mask = highestLevel();
    std::transform(sample, sample + count, values,
                   [mask](int byte) { return static_cast<std::uint8_t>(byte & mask); });
    if (!isCentred())
        return;
    std::transform(sample, sample + count, values + count,
                   [](int byte) { return static_cast<std::uint8_t>(byte >> 4); });
    centre(values);
}

void FeatureSpace::centre(std::uint8_t* values) const
{
    const int count = length();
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

void FeatureSpace::toFloats(const std::uint8_t* values, Mat& features) const
{
    _InputArray(values, length()).getMat().reshape(1, blocks_).convertTo(features, CV_32F, 1, -zero());
}

void FeatureSpace::fromFloats(const Mat& features, std::uint8_t* values) const
{
    features.convertTo(Mat(blocks_, blockLength_, CV_8U, values), CV_8U, 1, zero());
    std::transform(values, values + length(), values,
                   [](std::uint8_t value) { return std::min<std::uint8_t>(value, 127); });
}

void FeatureSpace::decode(const std::uint8_t* sample, Mat& features) const
{
    thread_local auto& memory = face::detail::newForThread<Scratch<std::uint8_t>>();
    std::uint8_t* values = memory.get(length());
    toValues(sample, values);
    toFloats(values, features);
}

} // namespace cv::xface
