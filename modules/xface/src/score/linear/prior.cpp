// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "prior.hpp"

#include "common/parallel.hpp"
#include "learn/vectors.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

constexpr int kBlockDirections = 64;
constexpr int kFaceDirections = 72;
constexpr int kMostPriorPhotos = 5000;

/// With fewer photos for each, the directions would be those of the photos' own people.
constexpr int kPhotosForADirection = 16;
constexpr int kPriorIterations = 6;

/// Blocks of the photos, each less most of the mean of that block.
Mat sampleBlocks(const FeatureSpace& space, const std::vector<Mat>& samples)
{
    constexpr int kBlocksWanted = 24000;
    constexpr double kShareOfMeanRemoved = 0.7;
    const int total = static_cast<int>(samples.size());
    const int count = std::min(total, divUp(kBlocksWanted, space.blocks()));
    Mat faces(count, space.length(), CV_32F);
    forEachIndex(count, [&](int i) {
        Mat features = faces.row(i).reshape(1, space.blocks());
        space.decode(samples[spreadEvenly(i, count, total)].ptr(), features);
    });
    const Mat mean = meanRow(faces);
    scale(mean, kShareOfMeanRemoved);
    return minusRow(faces, mean).reshape(1, count * space.blocks());
}

} // namespace

Prior Prior::learn(const FeatureSpace& space, const Gallery& faces, Progress progress)
{
    constexpr double kBlockPadding = 3;
    std::vector<Mat> samples;
    const Gallery chosen = faces.thinned(kMostPriorPhotos);
    for (const Person& person : chosen.people())
        for (int photo = 0; photo < person.samples.rows; ++photo)
            samples.push_back(person.samples.row(photo));
    const int count = static_cast<int>(samples.size());
    const int directions = std::min(kFaceDirections, count / kPhotosForADirection);
    Prior prior;
    if (directions > 1)
        prior.block_ = Shrinkage::whitening(sampleBlocks(space, samples), kBlockDirections, kBlockPadding,
                                            kPriorIterations)
                           .rounded();
    progress.advance(0.5);
    if (prior.block_.rank() == 0)
        return {};

    Mat rows(count, space.blocks() * prior.block_.rank(), CV_32F);
    const auto fillRow = [&](int i) {
        thread_local auto& features = face::detail::newForThread<Mat>();
        space.decode(samples[i].ptr(), features);
        Mat along = prior.block_.coordinates(features);
        const float others = sumOfSquares(features) - sumOfSquares(along);
        prior.block_.shrink(along);
        scale(along, 1 / std::sqrt(std::max(others + sumOfSquares(along), 1.F)));
        along.reshape(1, 1).copyTo(rows.row(i));
    };
    forEachIndex(count, fillRow, progress.part(0.5));
    prior.face_ = Shrinkage::whitening(rows, directions, 0, kPriorIterations).rounded();
    return prior.empty() ? Prior() : prior;
}

Prior Prior::read(const FeatureSpace& space, const Record& record)
{
    Prior prior;
    prior.block_ = Shrinkage::read(record, "prior_block", space.blockLength());
    prior.face_ = Shrinkage::read(record, "prior_face", space.blocks() * prior.block_.rank());
    return prior;
}

void Prior::write(Record& record) const
{
    block_.write(record, "prior_block");
    face_.write(record, "prior_face");
}

void Prior::apply(const Mat& features) const
{
    if (empty())
        return;
    const Mat before = block_.coordinates(features);
    Mat change = before.clone();
    block_.shrink(change);
    face_.apply(change.reshape(1, 1));
    change -= before;
    block_.addAlong(change, features);
}

void Prior::applyTransposed(const Mat& weights) const
{
    if (empty())
        return;
    const Mat before = block_.coordinates(weights);
    Mat change = before.clone();
    face_.apply(change.reshape(1, 1));
    block_.shrink(change);
    change -= before;
    block_.addAlong(change, weights);
}

} // namespace cv::xface
