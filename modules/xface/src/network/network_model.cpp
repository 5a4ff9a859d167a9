// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "network_model.hpp"

#include "../classify/distance_scale.hpp"
#include "../learn/vectors.hpp"
#include "../parallel.hpp"
#include "../scratch.hpp"

#include <algorithm>
#include <map>

namespace cv::xface {
namespace {

Classifier classifierOf(const NetworkSettings& settings)
{
    checkSettings(settings);
    const face::NetworkParams& params = settings.params;
    return {BlockHistograms(params, layoutOf(params)).space(),
            static_cast<face::NetworkClassifier>(params.classifier), params.learnMetric};
}

/// The levels of a crop, in this thread's scratch memory until its next call.
const std::uint8_t* levelsOf(const Network& network, const Mat& crop)
{
    thread_local Scratch<std::uint8_t> memory;
    std::uint8_t* levels = memory.get(network.space().length());
    network.describe(crop, levels);
    return levels;
}

/// The photos' levels, person by person in ascending order of label.
std::vector<Member> describePeople(const Network& network, const Photos& photos, Progress progress)
{
    std::map<int, int> counts;
    std::vector<int> rows;
    for (const int label : photos.labels)
        rows.push_back(counts[label]++);
    std::vector<Member> members;
    members.reserve(counts.size());
    for (const auto& [label, count] : counts)
        members.push_back({label, Mat(count, network.space().packedLength(), CV_8U)});

    const auto describe = [&](int i) {
        Member& member =
            *std::lower_bound(members.begin(), members.end(), photos.labels[i],
                              [](const Member& other, int label) { return other.label < label; });
        network.space().pack(levelsOf(network, photos.crop(i)), member.photos.ptr(rows[i]));
    };
    forEachIndex(photos.size(), describe, progress);
    return members;
}

Mat featuresOf(const Network& network, const Mat& crop)
{
    return network.space().toUnitVector(levelsOf(network, crop));
}

} // namespace

NetworkModel::NetworkModel(const NetworkSettings& settings)
    : settings_(settings), gallery_(classifierOf(settings))
{
}

const Network& NetworkModel::network() const
{
    checkLearned();
    return *network_;
}

std::shared_ptr<const Network> NetworkModel::learnNetwork(const Photos& photos) const
{
    return std::make_shared<Network>(Network::learn(settings_, photos));
}

ModelPtr NetworkModel::cleared() const
{
    return std::make_shared<NetworkModel>(settings_);
}

ModelPtr NetworkModel::learned(const Photos& photos, Progress progress) const
{
    // Only a sample is learned from, but an unusable photo is an error wherever it stands.
    forEachIndex(
        photos.size(), [&](int i) { photos.crop(i); }, progress);
    auto model = std::make_shared<NetworkModel>(settings_);
    model->network_ = learnNetwork(photos);
    return model;
}

ModelPtr NetworkModel::enrolled(const Photos& photos, Progress progress) const
{
    auto model = std::make_shared<NetworkModel>(*this);
    if (!network_)
        model->network_ = learnNetwork(photos);
    model->gallery_.add(describePeople(*model->network_, photos, progress.part(0.5)), progress.part(0.5));
    return model;
}

ModelPtr NetworkModel::without(int label) const
{
    auto model = std::make_shared<NetworkModel>(*this);
    model->gallery_.remove(label);
    return model;
}

void NetworkModel::measure(const Mat* crops, int count, double* distances) const
{
    thread_local Scratch<std::uint8_t> memory;
    const FeatureSpace& space = network_->space();
    Mat probes(count, space.length(), CV_8U, memory.get(static_cast<size_t>(count) * space.length()));
    for (int i = 0; i < count; ++i)
        space.toValues(levelsOf(*network_, crops[i]), probes.ptr(i));
    gallery_.measure(probes, distances);
}

double NetworkModel::compare(const Mat& first, const Mat& second) const
{
    std::shared_ptr<const Network> network = network_;
    if (!network)
    {
        const bool inOrder =
            std::lexicographical_compare(first.datastart, first.dataend, second.datastart, second.dataend);
        network = learnNetwork({{0, 1}, [&](int i) { return inOrder == (i == 0) ? first : second; }});
    }
    return distanceOfCosine(dot(featuresOf(*network, first), featuresOf(*network, second)), 1);
}

Mat NetworkModel::features(const Mat& crop) const
{
    return featuresOf(network(), crop);
}

Record NetworkModel::toRecord() const
{
    Record record;
    putParams(record, settings_.params);
    record.putInt("learned", hasLearned() ? 1 : 0);
    if (network_)
    {
        network_->putFilters(record);
        gallery_.putGroups(record);
    }
    return record;
}

ModelPtr NetworkModel::fromRecord(const Record& record) const
{
    auto model = std::make_shared<NetworkModel>(
        NetworkSettings{settings_.norm, settings_.separable, getParams(record)});
    if (record.getInt("learned", 0, 1) != 0)
    {
        model->network_ = std::make_shared<Network>(Network::fromRecord(model->settings_, record));
        model->gallery_.getGroups(record);
    }
    return model;
}

} // namespace cv::xface
