// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// L1-PCA (Kwak, 2008) and L1-2DPCA (Li, Pang and Yuan, 2010): Algorithms 1 and 2 of Li, Wu and Kittler. Both
// maximize the sum of |w . x|, over whole centred images x or over their rows. That paper classifies with an SVM.

#include "gallery/stacked_samples.hpp"
#include "learn/algebra.hpp"
#include "learn/directions.hpp"
#include "learn/vectors.hpp"
#include "subspace_design.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

constexpr int kPaperComponents = 100;

Subspace learnL1(const Gallery& photos, const SubspaceSettings& settings, int lineLength, Progress progress)
{
    const Mat samples = StackedSamples(photos).samples;
    const Mat mean = meanRow(samples);
    const Mat lines = rowsOfLength(minusRow(samples, mean), lineLength);
    if (countNonZero(lines) == 0)
    {
        progress.advance();
        return {mean, Mat(), Mat()};
    }
    // Centring takes away as much freedom as the lines of one photo have.
    const int freeLines = lines.rows - mean.cols / lineLength;
    const int count = std::min({settings.componentsOr(kPaperComponents), lineLength, freeLines});
    return {mean, Mat(), principalDirections(lines, count, Norm::L1, progress)};
}

} // namespace
} // namespace cv::xface

namespace cv::face {

L1PCA::L1PCA(const SubspaceParams& params)
    : SubspaceRecognizer(
          "L1PCA",
          xface::designBaseline({xface::Lines::WholeImage, xface::learnL1, xface::classifyBySvm}, params))
{
}

Ptr<L1PCA> L1PCA::create(const SubspaceParams& params)
{
    return Ptr<L1PCA>(new L1PCA(params));
}

L12DPCA::L12DPCA(const SubspaceParams& params)
    : SubspaceRecognizer("L12DPCA", xface::designBaseline(
                                        {xface::Lines::Rows, xface::learnL1, xface::classifyBySvm}, params))
{
}

Ptr<L12DPCA> L12DPCA::create(const SubspaceParams& params)
{
    return Ptr<L12DPCA>(new L12DPCA(params));
}

} // namespace cv::face
