// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "distance_scale.hpp"

#include "opencv2/xface/gallery_recognizer.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

/// The cosine that one in a hundred pairs of different people's photos reaches.
constexpr double kStrangerCosine = 0.675;

/// The least room between the limit for strangers and an enrolled photo's score.
constexpr double kNarrowestRange = 0.04;

/// The distance of a score that is 1 for an enrolled photo, and at the limit for one stranger in a hundred.
/// Beyond 50 it grows as for the typical limit, so that people with different limits are ranked fairly.
double distanceOf(double score, double limit, double typicalLimit)
{
    const double range = std::max(1 - (score > limit ? limit : typicalLimit), kNarrowestRange);
    const double straight = face::kStrangerDistance * (1 + (limit - score) / range);
    // Scores above 1 keep their order: the distance bends towards 0, and is not cut there.
    return straight >= 1 ? straight : 1 / (2 - straight);
}

/// How many deviations the best of a stranger's scores for so many people reaches, one time in a hundred.
double reachAmong(double people)
{
    return 3.4 + 0.55 * std::log(people);
}

/// The score that one stranger in a hundred reaches in a typical gallery. It falls as more people take their share
/// of what all faces have in common, and rises with the photos of each and the length of the person's weights.
double usualLimit(const RidgeScale::Person& person, double people, double photosEach)
{
    if (people == 1)
        return 0.57 * person.length;
    return 0.715 * (0.11 + 0.89 * std::pow(people, -0.42)) * std::pow(person.length, 0.32) *
           (1 - 0.31 * std::pow(photosEach, -1.3));
}

/// Many photos and yet short weights are near-copies, such as frames of someone sitting still.
double allowanceForCopies(const RidgeScale::Person& person)
{
    return person.photos < 8 ? 1 : std::clamp(0.75 + 1.6 * (person.length - 1.13), 0.75, 1.0);
}

/// Without a learned metric, all faces look more alike.
constexpr double kAllowanceForNoMetric = 1.33;

} // namespace

double distanceOfCosine(double cosine, double photos)
{
    const double limit = kStrangerCosine + 0.013 * std::log(photos);
    return distanceOf(cosine, limit, limit);
}

double distanceOfDecision(double decision)
{
    return distanceOf(decision, 0, 0);
}

RidgeScale::RidgeScale(const std::vector<Person>& people, bool hasMetric)
{
    // People share what all faces have in common about as they share the photos. Someone with a fifth of it
    // draws strangers as one of five equals would.
    constexpr double kSharePower = 0.85;
    const auto count = static_cast<double>(people.size());
    double shares = 0;
    for (const Person& person : people)
        shares += std::pow(person.photos, kSharePower);
    const double photosEach = std::pow(shares / count, 1 / kSharePower);
    const bool isOnePhoto = people.size() == 1 && people.front().photos == 1;
    for (const Person& person : people)
    {
        const double limit = usualLimit(person, shares / std::pow(person.photos, kSharePower), photosEach) *
                             (hasMetric ? allowanceForCopies(person) : kAllowanceForNoMetric);
        lengths_.push_back(person.length);
        usualLimits_.push_back(isOnePhoto ? kStrangerCosine : std::min(limit, 1 - kNarrowestRange));
        meanLength_ += lengths_.back() / count;
        meanLimit_ += usualLimits_.back() / count;
    }
}

double RidgeScale::spread(const double* scores) const
{
    const size_t count = lengths_.size();
    if (count < 3)
        return 0;
    const auto best = static_cast<size_t>(std::max_element(scores, scores + count) - scores);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; ++i)
    {
        const double margin = i == best ? 0 : scores[i] / lengths_[i];
        sum += margin;
        squares += margin * margin;
    }
    return std::sqrt(std::max(0.0, squares - sum * sum / static_cast<double>(count - 1)) /
                     static_cast<double>(count - 2));
}

void RidgeScale::toDistances(double* scores, int galleryPeople) const
{
    const auto count = static_cast<double>(lengths_.size());
    // Among many people, the face's other scores say more about chance than any typical gallery does.
    const double trust = 0.85 * std::max(0.0, count - 2) / (count + 80);
    const double reach = reachAmong(galleryPeople);
    const double usualShare = (1 - trust) * reach / reachAmong(count);
    const double measured = trust * reach * spread(scores);
    for (size_t i = 0; i < lengths_.size(); ++i)
        scores[i] = distanceOf(scores[i], usualShare * usualLimits_[i] + measured * lengths_[i],
                               usualShare * meanLimit_ + measured * meanLength_);
}

} // namespace cv::xface
