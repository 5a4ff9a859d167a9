// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "partition.hpp"

#include "common/parallel.hpp"
#include "learn/algebra.hpp"
#include "learn/axes.hpp"
#include "learn/vectors.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// The mean of a few of a person's photos, as a CV_32F row.
Mat meanFace(const FeatureSpace& space, const Person& person)
{
    constexpr int kMostPhotos = 4;
    const int count = std::min(person.samples.rows, kMostPhotos);
    Mat values(1, space.length(), CV_8U);
    Mat total = Mat::zeros(values.size(), CV_16U);
    for (int i = 0; i < count; ++i)
    {
        space.toValues(person.samples.ptr(i), values.ptr());
        std::transform(values.ptr(), values.ptr() + values.cols, total.ptr<ushort>(), total.ptr<ushort>(),
                       std::plus<>());
    }
    total.convertTo(total, CV_32F, 1.0 / count);
    return total;
}

/// The direction in which a sample of the people differs most. Empty if they are all the same.
Mat mainAxis(const FeatureSpace& space, const std::vector<Person>& people)
{
    constexpr size_t kMostPeople = 96;
    const auto count = static_cast<int>(std::min(people.size(), kMostPeople));
    Mat sample(count, space.length(), CV_32F);
    forEachIndex(count,
                 [&](int i) { meanFace(space, people[i * people.size() / count]).copyTo(sample.row(i)); });
    const Mat mean = product(Mat(1, count, CV_32F, Scalar(1.0 / count)), sample);
    addProduct(Mat(count, 1, CV_32F, Scalar(-1)), mean, sample);
    return principalAxes(sample, 1).rows;
}

void sortAlongMainAxis(const FeatureSpace& space, std::vector<Person>& people)
{
    const Mat axis = mainAxis(space, people);
    if (axis.empty())
        return;
    std::vector<std::pair<double, Person>> placed(people.size());
    forEachIndex(static_cast<int>(people.size()),
                 [&](int i) { placed[i] = {dot(axis, meanFace(space, people[i])), people[i]}; });
    std::stable_sort(placed.begin(), placed.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    std::transform(placed.begin(), placed.end(), people.begin(),
                   [](const auto& pair) { return pair.second; });
}

} // namespace

std::vector<std::vector<Person>> partition(const FeatureSpace& space, std::vector<Person> people,
                                           int mostPhotos)
{
    std::sort(people.begin(), people.end(),
              [](const Person& a, const Person& b) { return a.label < b.label; });
    const int photos = countPhotosUsed(people);
    if (photos <= mostPhotos)
        return std::vector<std::vector<Person>>(people.empty() ? 0 : 1, people);

    // People cannot be cut, so a little room keeps a part from overflowing into two.
    const int partCount = divUp(photos, mostPhotos - mostPhotos / 64);
    sortAlongMainAxis(space, people);
    auto middle = people.begin();
    for (int left = photos / partCount * (partCount / 2); left > 0 && middle + 1 != people.end(); ++middle)
        left -= photosUsed(*middle);
    std::vector<std::vector<Person>> parts = partition(space, {people.begin(), middle}, mostPhotos);
    for (std::vector<Person>& part : partition(space, {middle, people.end()}, mostPhotos))
        parts.push_back(std::move(part));
    return parts;
}

} // namespace cv::xface
