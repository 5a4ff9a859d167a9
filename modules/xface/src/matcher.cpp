// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "matcher.hpp"

#include "input.hpp"
#include "opencv2/xface/gallery_recognizer.hpp"
#include "parallel.hpp"

#include <opencv2/core/utility.hpp>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <tuple>

namespace cv::xface {
namespace {

/// Faces that share one pass over the gallery.
constexpr int kMaxChunk = 16;

bool isNearer(const Match& first, const Match& second)
{
    return std::tie(first.distance, first.label) < std::tie(second.distance, second.label);
}

void measureCrops(const Matcher& matcher, const Mat* crops, int count, double* distances)
{
    const size_t people = matcher.model->people().size();
    matcher.model->measure(crops, count, distances);
    for (int index = 0; index < count; ++index)
    {
        double* row = distances + index * people;
        if (isBlank(crops[index]))
            std::fill_n(row, people, DBL_MAX);
        else if (matcher.scale != 1)
            std::transform(row, row + people, row, [&](double distance) { return distance * matcher.scale; });
    }
}

} // namespace

const std::vector<Person>& Matcher::gallery() const
{
    if (model->people().empty())
        CV_Error(Error::StsBadArg,
                 "Nobody is enrolled in this model. Call train(), update() or read() first");
    return model->people();
}

size_t Matcher::indexOf(int label) const
{
    const std::vector<Person>& people = model->people();
    const auto found = std::partition_point(people.begin(), people.end(),
                                            [label](const Person& person) { return person.label < label; });
    if (found == people.end() || found->label != label)
        CV_Error(Error::StsBadArg, format("Nobody is enrolled with the label %d", label));
    return found - people.begin();
}

void Matcher::measure(InputArray face, double* distances) const
{
    const Mat crop = toCrop(face, model->workingSize());
    measureCrops(*this, &crop, 1, distances);
}

std::vector<Match> Matcher::top(InputArray face, int count) const
{
    if (count < 1)
        CV_Error(Error::StsOutOfRange, format("The count of people is %d, but must be at least 1", count));
    const std::vector<Person>& people = gallery();
    AutoBuffer<double> distances(people.size());
    measure(face, distances.data());

    std::vector<Match> matches(people.size());
    for (size_t index = 0; index < people.size(); ++index)
        matches[index] = {people[index].label, distances[index]};
    const auto end = matches.begin() + std::min(count, static_cast<int>(matches.size()));
    std::partial_sort(matches.begin(), end, matches.end(), isNearer);
    return {matches.begin(), end};
}

std::vector<Match> Matcher::nearest(const std::vector<Mat>& faces) const
{
    const std::vector<Person>& people = gallery();
    const int total = static_cast<int>(faces.size());
    const int chunkSize = std::clamp(total / std::max(getNumThreads(), 1), 1, kMaxChunk);
    std::vector<Match> matches(faces.size());
    forEachIndex(divUp(total, chunkSize), [&](int chunk) {
        const int first = chunk * chunkSize;
        const int count = std::min(chunkSize, total - first);
        std::array<Mat, kMaxChunk> crops;
        for (int index = 0; index < count; ++index)
            crops[index] =
                toCrop(faces[first + index], model->workingSize(), ImageName{"Image", first + index});

        AutoBuffer<double> distances(count * people.size());
        measureCrops(*this, crops.data(), count, distances.data());
        for (int index = 0; index < count; ++index)
        {
            const double* row = distances.data() + index * people.size();
            const double* best = std::min_element(row, row + people.size());
            matches[first + index] = {people[best - row].label, *best};
        }
    });
    return matches;
}

double Matcher::compare(InputArray first, InputArray second) const
{
    const Mat firstCrop = toCrop(first, model->workingSize(), "The first face");
    const Mat secondCrop = toCrop(second, model->workingSize(), "The second face");
    return isBlank(firstCrop) || isBlank(secondCrop) ? DBL_MAX
                                                     : scale * model->compare(firstCrop, secondCrop);
}

Matcher Matcher::calibrated(const std::vector<Mat>& strangers, double rate) const
{
    if (std::isnan(rate) || rate <= 0 || rate >= 1)
        CV_Error(Error::StsOutOfRange, format("The rate is %g, but must be above 0 and below 1", rate));
    // The margin keeps a product such as 0.29 * 100 from rounding down to 28.
    const auto admitted = static_cast<size_t>(rate * static_cast<double>(strangers.size()) + 1e-9);
    if (admitted == 0)
        CV_Error(Error::StsBadArg, format("A rate of %g needs at least %.0f strangers, but %zu were given",
                                          rate, std::ceil(1 / rate), strangers.size()));

    std::vector<Match> matches = Matcher{model}.nearest(strangers);
    std::sort(matches.begin(), matches.end(), isNearer);
    const double firstRejected = matches[std::min(admitted, matches.size() - 1)].distance;
    const double newScale = std::nextafter(face::kStrangerDistance / firstRejected, DBL_MAX);
    if (newScale > kMaxScale)
        CV_Error(Error::StsBadArg, "Too many of the strangers' photos are enrolled in the gallery");
    if (newScale < 1 / kMaxScale)
        CV_Error(Error::StsBadArg, "Too many of the strangers' photos are blank");
    return {model, newScale};
}

} // namespace cv::xface
