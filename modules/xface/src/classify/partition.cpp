// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "partition.hpp"

#include "../learn/algebra.hpp"
#include "../learn/axes.hpp"
#include "../learn/vectors.hpp"
#include "../parallel.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// The mean of a few of a person's photos, as a CV_32F row.
Mat looksOf(const FeatureSpace& space, const Member& member)
{
    constexpr int kMostPhotos = 4;
    const int count = std::min(member.photos.rows, kMostPhotos);
    Mat values(1, space.length(), CV_8U);
    Mat total = Mat::zeros(values.size(), CV_16U);
    for (int i = 0; i < count; ++i)
    {
        space.unpackValues(member.photos.ptr(i), values.ptr());
        std::transform(values.ptr(), values.ptr() + values.cols, total.ptr<ushort>(), total.ptr<ushort>(),
                       std::plus<>());
    }
    total.convertTo(total, CV_32F, 1.0 / count);
    return total;
}

/// The direction in which a sample of the people differs most. Empty if they are all the same.
Mat mainAxis(const FeatureSpace& space, const std::vector<Member>& members)
{
    constexpr size_t kMostPeople = 96;
    const auto count = static_cast<int>(std::min(members.size(), kMostPeople));
    Mat sample(count, space.length(), CV_32F);
    forEachIndex(count,
                 [&](int i) { looksOf(space, members[i * members.size() / count]).copyTo(sample.row(i)); });
    const Mat mean = product(Mat(1, count, CV_32F, Scalar(1.0 / count)), sample);
    addProduct(Mat(count, 1, CV_32F, Scalar(-1)), mean, sample);
    return principalAxes(sample, 1).rows;
}

void sortByLooks(const FeatureSpace& space, std::vector<Member>& members)
{
    const Mat axis = mainAxis(space, members);
    if (axis.empty())
        return;
    std::vector<std::pair<double, Member>> placed(members.size());
    forEachIndex(static_cast<int>(members.size()), [&](int i) {
        placed[i] = {dot(axis, looksOf(space, members[i])), members[i]};
    });
    std::stable_sort(placed.begin(), placed.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    std::transform(placed.begin(), placed.end(), members.begin(),
                   [](const auto& pair) { return pair.second; });
}

} // namespace

std::vector<std::vector<Member>> partition(const FeatureSpace& space, std::vector<Member> members,
                                           int mostPhotos)
{
    std::sort(members.begin(), members.end(),
              [](const Member& a, const Member& b) { return a.label < b.label; });
    const int photos = countPhotosUsed(members);
    if (photos <= mostPhotos)
        return std::vector<std::vector<Member>>(members.empty() ? 0 : 1, members);

    // People cannot be cut, so a little room keeps a part from overflowing into two.
    const int partCount = divUp(photos, mostPhotos - mostPhotos / 64);
    sortByLooks(space, members);
    auto middle = members.begin();
    for (int left = photos / partCount * (partCount / 2); left > 0 && middle + 1 != members.end(); ++middle)
        left -= middle->photosUsed();
    std::vector<std::vector<Member>> parts = partition(space, {members.begin(), middle}, mostPhotos);
    for (std::vector<Member>& part : partition(space, {middle, members.end()}, mostPhotos))
        parts.push_back(std::move(part));
    return parts;
}

} // namespace cv::xface
