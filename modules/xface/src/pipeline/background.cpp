// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "background.hpp"

#include "opencv2/xface/gallery_recognizer.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace cv::xface {
namespace {

template <typename Keep>
Probes selectFaces(const Probes& faces, const Keep& keep)
{
    Probes kept;
    for (int i = 0; i < faces.size(); ++i)
    {
        if (keep(i))
        {
            kept.samples.push_back(faces.samples.row(i));
            kept.sharpness.push_back(faces.sharpness(i));
        }
    }
    return kept.size() == faces.size() ? faces : kept;
}

/// The value that lies so many deviations above the median. The deviation is that of the lower half, so that it
/// holds even if a third of the values are outliers.
double outlierLimit(std::vector<double> values, double deviations)
{
    constexpr double kShareBelowOneDeviation = 0.16;
    std::sort(values.begin(), values.end());
    const double median = values[values.size() / 2];
    const double low =
        values[static_cast<size_t>(kShareBelowOneDeviation * static_cast<double>(values.size()))];
    // Where scores spread widely, a face that is all but an enrolled photo is an outlier all the same.
    constexpr double kMostOfTheWay = 0.75;
    return median + std::min(deviations * (median - low), kMostOfTheWay * (1 - median));
}

} // namespace

Probes makeBackground(const Model& model, int count, const std::function<Mat(int)>& crop, double rate)
{
    if (std::isnan(rate) || rate <= 0 || rate >= 1)
        CV_Error(Error::StsOutOfRange, format("The rate is %g, but must be above 0 and below 1", rate));
    if (count > face::kMaxPhotos)
        CV_Error(Error::StsOutOfRange,
                 format("A background takes up to %d photos, but %d were given", face::kMaxPhotos, count));
    // The margin keeps 1 / 0.01 from rounding up to 101.
    const double needed = std::ceil(1 / rate - 1e-9);
    if (count < needed)
        CV_Error(Error::StsBadArg, format("A rate of %g needs at least %.0f strangers, but %d were given",
                                          rate, needed, count));
    const Probes all = model.describe(count, crop);
    Probes strangers = selectFaces(all, [&](int i) { return !all.isBlank(i); });
    if (strangers.size() < needed / 2)
        CV_Error(Error::StsBadArg, "Too many of the strangers' photos are blank");
    return strangers;
}

Probes backgroundWithout(const Gallery& added, const Model& model)
{
    const Gallery& before = model.gallery();
    const Probes& background = before.background();
    if (added.empty() || background.size() == 0)
        return background;

    // A few of the others are there to be told from.
    constexpr int kPhotosOfOthers = 64;
    const Model trial = model.withGallery(Gallery(before.thinned(kPhotosOfOthers).with(added).people()));
    Mat_<double> byPerson(background.size(), trial.gallery().size(), 0.0);
    trial.score(background,
                [&](int index, const ScoredProbe& face) { face.scores.copyTo(byPerson.row(index)); });
    const Mat_<double> distances = trial.measure(background);

    // The limit rises with the gallery, or chance alone would empty the background in the end.
    const double deviations = 3 + std::log(before.with(added).size()) / 2;
    const double threshold = face::kStrangerDistance / std::max(model.decision().factor(), 1.0);
    std::vector<bool> enrolled(background.size());
    for (const Person& person : added.people())
    {
        const bool isNew = before.find(person.label) < 0;
        const int place = trial.gallery().find(person.label);
        const Mat_<double> scores = byPerson.col(place) * trial.scorer().weightLength(place);
        const double outlying = isNew ? outlierLimit({scores.begin(), scores.end()}, deviations) : DBL_MAX;
        const double own = (isNew && trial.decision().hasRule() ? 0.5 : 0.1) * threshold;
        for (int i = 0; i < background.size(); ++i)
            enrolled[i] = enrolled[i] || scores(i) > outlying || distances(i, place) < own;
    }
    return selectFaces(background, [&](int i) { return !enrolled[i]; });
}

} // namespace cv::xface
