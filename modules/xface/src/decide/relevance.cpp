// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "relevance.hpp"

#include "learn/vectors.hpp"

#include <algorithm>
#include <cfloat>

namespace cv::xface {
namespace {

/// The mean of some of the samples' unit features, whitened.
Mat whitenedMean(const Extractor& extractor, const Scorer& scorer, const Mat& samples)
{
    const int count = std::min(samples.rows, 64);
    Mat mean;
    Mat features;
    for (int i = 0; i < count; ++i)
    {
        extractor.decode(samples.row(spreadEvenly(i, count, samples.rows)), features);
        addScaled(features, inverseLength(features) / static_cast<float>(count), mean);
    }
    scorer.whiten(mean);
    return mean;
}

double ramp(double value, double atZero, double atOne)
{
    return std::clamp((value - atZero) / (atOne - atZero), 0.0, 1.0);
}

} // namespace

Relevance::Relevance(const Extractor& extractor, const Scorer& scorer, const Mat& background, int negatives)
{
    if (negatives == 0)
        return;
    axis_ = whitenedMean(extractor, scorer, background.rowRange(0, negatives));
    const Mat others = whitenedMean(extractor, scorer, background.rowRange(negatives, background.rows));
    texture_ = meanRow(axis_);
    addScaled(meanRow(others), 1, texture_);
    scale(texture_, 0.5);
    // The product of two halves is free of the noise that lengthens each.
    const float own = dot(axis_, others);
    scale(axis_, own > FLT_EPSILON ? 1 / own : 0);
}

double Relevance::of(const ScoredProbe& probe, const Profile& person) const
{
    if (axis_.empty())
        return 0;
    const Mat probeTexture = meanRow(probe.whitened);
    scale(probeTexture, inverseLength(probe.features));
    const Mat first = minusRow(probeTexture, texture_);
    const Mat second = minusRow(person.texture, texture_);
    const double sharedBeyond = dot(first, second) * inverseLength(first) * inverseLength(second);
    // The background's own kind lies at 0.9 to 1 along the axis, and its strangers share 0.05 to 0.1 beyond it.
    return std::min(ramp(dot(person.whitened, axis_), 0.5, 0.9), ramp(sharedBeyond, 0.35, 0.15));
}

} // namespace cv::xface
