// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "network_extractor.hpp"

#include "common/scratch.hpp"
#include "learn/vectors.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>

namespace cv::xface {

NetworkExtractor::NetworkExtractor(const NetworkSettings& settings, std::optional<Network> network)
    : settings_(settings), blocks_(settings.params, layoutOf(settings.params)), space_(blocks_.space()),
      virtualPhotos_(settings.params.workingSize), network_(std::move(network))
{
}

void NetworkExtractor::extract(const Mat& crop, Mat sample) const
{
    thread_local auto& memory = face::detail::newForThread<Scratch<std::uint8_t>>();
    std::uint8_t* levels = memory.get(space_.length());
    network_->describe(crop, levels);
    space_.pack(levels, sample.ptr());
}

void NetworkExtractor::extractForGallery(const Mat& crop, const Mat& sample) const
{
    if (!settings_.params.virtualPhotos)
    {
        extract(crop, sample);
        return;
    }
    constexpr int kViews = 1 + VirtualPhotos::kCount;
    thread_local auto& memory = face::detail::newForThread<Scratch<std::uint8_t>>();
    const int length = space_.length();
    std::uint8_t* levels = memory.get(static_cast<size_t>(kViews) * length);
    for (int view = 0; view < kViews; ++view)
        network_->describe(view == 0 ? crop : virtualPhotos_.make(crop, view - 1), levels + view * length);
    for (int i = 0; i < length; ++i)
    {
        std::uint16_t sum = kViews / 2;
        for (int view = 0; view < kViews; ++view)
            sum += levels[view * length + i];
        levels[i] = static_cast<std::uint8_t>(sum / kViews);
    }
    space_.pack(levels, sample.data);
}

Mat NetworkExtractor::features(const Mat& crop) const
{
    const Mat sample = allocateSamples(1);
    extract(crop, sample);
    Mat blocks;
    decode(sample, blocks);
    scale(blocks, inverseLength(blocks));
    return blocks.colRange(0, space_.channels()).clone().reshape(1, 1);
}

ExtractorPtr NetworkExtractor::learned(const Photos& photos) const
{
    return std::make_shared<NetworkExtractor>(settings_, Network::learn(settings_, photos));
}

void NetworkExtractor::write(Record& record) const
{
    record.putInt("learned", static_cast<int>(isReady()));
    if (network_)
        network_->putFilters(record);
}

ExtractorPtr NetworkExtractor::read(const Record& record) const
{
    if (record.getInt("learned", 0, 1) == 0)
        return shared_from_this();
    return std::make_shared<NetworkExtractor>(settings_, Network::fromRecord(settings_, record));
}

} // namespace cv::xface
