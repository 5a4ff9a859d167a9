// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Discriminative Common Vectors (Cevikalp, Neamtu, Wilkes and Barkana, 2005). With Q spanning the within-class
// scatter, x - Q Q' x is the same for every photo x of a person. The directions span these common vectors.

#include "gallery/stacked_samples.hpp"
#include "learn/axes.hpp"
#include "learn/vectors.hpp"
#include "subspace_design.hpp"

namespace cv::xface {
namespace {

Subspace learnDcv(const Gallery& photos, const SubspaceSettings& settings, int lineLength, Progress progress)
{
    const Mat means = meansOf(photos);
    const Mat mean = meanRow(means);
    // Many photos of few pixels would leave no null space, so Q stops at its leading three quarters.
    const Mat within = principalAxes(StackedSamples(photos).deviations(means), lineLength * 3 / 4).rows;
    progress.advance(0.7);
    const Mat common = Subspace(mean, within, Mat()).features(means);
    // People who share photos can have one common vector. What then parts them is rounding error.
    const bool distinct = norm(common, NORM_INF) > 0.01;
    const Mat directions =
        distinct ? principalAxes(common, settings.componentsOr(means.rows - 1)).rows : Mat();
    progress.advance(0.3);
    return {mean, Mat(), directions};
}

} // namespace
} // namespace cv::xface

namespace cv::face {

DCV::DCV(const SubspaceParams& params)
    : SubspaceRecognizer("DCV", xface::designBaseline({xface::Lines::WholeImage, xface::learnDcv}, params))
{
}

Ptr<DCV> DCV::create(const SubspaceParams& params)
{
    return Ptr<DCV>(new DCV(params));
}

} // namespace cv::face
