// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "grouped_gallery.hpp"

#include "partition.hpp"

#include <algorithm>
#include <map>

namespace cv::xface {
namespace {

const auto kByLabel = [](const auto& a, const auto& b) { return a.label < b.label; };

void append(std::vector<Member>& to, const std::vector<Member>& members)
{
    to.insert(to.end(), members.begin(), members.end());
}

} // namespace

void GroupedGallery::add(const Members& members, Progress progress)
{
    Members pool;
    Members newcomers;
    std::map<int, Mat> furtherPhotos;
    for (const Member& member : members)
    {
        if (!std::binary_search(people_.begin(), people_.end(), member, kByLabel))
        {
            newcomers.push_back(member);
            continue;
        }
        furtherPhotos[member.label] = member.photos;
        if (const size_t group = groupOf(member.label); group < groups_.size())
            append(pool, dissolve(group));
    }
    for (Member& member : pool)
    {
        if (const auto further = furtherPhotos.find(member.label); further != furtherPhotos.end())
        {
            Mat joined;
            vconcat(member.photos, further->second, joined);
            member.photos = joined;
        }
    }
    if (pool.empty() && !groups_.empty())
        pool = dissolveSmallest();
    append(pool, newcomers);
    regroup(std::move(pool), progress);
}

void GroupedGallery::remove(int label)
{
    Members rest = dissolve(groupOf(label));
    rest.erase(
        std::find_if(rest.begin(), rest.end(), [&](const Member& member) { return member.label == label; }));
    // A small group has few others to learn from.
    if (countPhotosUsed(rest) < Group::kMostPhotosUsed / 3 && !groups_.empty())
        append(rest, dissolveSmallest());
    regroup(std::move(rest), {});
}

size_t GroupedGallery::groupOf(int label) const
{
    const auto holdsLabel = [&](const Placed& placed) {
        const Members& members = placed.group->members();
        return std::binary_search(members.begin(), members.end(), Person{label, 0}, kByLabel);
    };
    return std::find_if(groups_.begin(), groups_.end(), holdsLabel) - groups_.begin();
}

GroupedGallery::Members GroupedGallery::dissolve(size_t group)
{
    Members members = groups_.at(group).group->members();
    groups_.erase(groups_.begin() + static_cast<std::ptrdiff_t>(group));
    return members;
}

GroupedGallery::Members GroupedGallery::dissolveSmallest()
{
    const auto isSmaller = [](const Placed& a, const Placed& b) {
        return countPhotosUsed(a.group->members()) < countPhotosUsed(b.group->members());
    };
    return dissolve(std::min_element(groups_.begin(), groups_.end(), isSmaller) - groups_.begin());
}

void GroupedGallery::regroup(Members members, Progress progress)
{
    const double total = countPhotosUsed(members);
    for (Members& part : partition(classifier_.space, std::move(members), Group::kMostPhotosUsed))
    {
        const Progress share = progress.part(countPhotosUsed(part) / total);
        groups_.push_back({std::make_shared<Group>(classifier_, std::move(part), share), {}});
    }
    index();
}

void GroupedGallery::index()
{
    people_.clear();
    for (const Placed& placed : groups_)
        for (const Member& member : placed.group->members())
            people_.push_back({member.label, member.photos.rows});
    std::sort(people_.begin(), people_.end(), kByLabel);
    for (Placed& placed : groups_)
    {
        placed.positions.clear();
        for (const Member& member : placed.group->members())
            placed.positions.push_back(static_cast<int>(
                std::lower_bound(people_.begin(), people_.end(), member, kByLabel) - people_.begin()));
    }
}

void GroupedGallery::measure(const Mat& values, double* distances) const
{
    const Probes probes(classifier_.space, values);
    for (const Placed& placed : groups_)
    {
        const Mat measured = placed.group->measure(probes, static_cast<int>(people_.size()));
        for (int probe = 0; probe < values.rows; ++probe)
        {
            const auto* distance = measured.ptr<double>(probe);
            for (const int position : placed.positions)
                distances[probe * people_.size() + position] = *distance++;
        }
    }
}

void GroupedGallery::putGroups(Record& record) const
{
    std::vector<Record> groups;
    groups.reserve(groups_.size());
    for (const Placed& placed : groups_)
        groups.push_back(placed.group->toRecord());
    record.putRecords("groups", std::move(groups));
}

void GroupedGallery::getGroups(const Record& record)
{
    for (const Record& group : record.getRecords("groups"))
        groups_.push_back({std::make_shared<Group>(classifier_, group), {}});
    index();
}

} // namespace cv::xface
