// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "classifiers.hpp"

#include "common/parallel.hpp"
#include "gallery/stacked_samples.hpp"
#include "learn/vectors.hpp"
#include "score/scorer.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>
#include <utility>

namespace cv::xface {
namespace {

double scoreOfSquare(double squaredDistance)
{
    return 1 - std::sqrt(squaredDistance) / kDistancePerScore;
}

class EuclideanClassifier : public SubspaceClassifier
{
public:
    /// Each of the samples belongs to the person at the place that `owners` gives.
    EuclideanClassifier(const Mat& samples, std::vector<int> owners, Subspace subspace)
        : subspace_(std::move(subspace)), owners_(std::move(owners)), blocks_(divUp(samples.rows, kBlockRows))
    {
        forEachIndex(static_cast<int>(blocks_.size()), [&](int block) {
            const int first = block * kBlockRows;
            blocks_[block] =
                subspace_.features(samples.rowRange(first, std::min(first + kBlockRows, samples.rows)));
        });
    }

    Mat_<double> score(const Mat& samples) const override
    {
        const Mat probes = subspace_.features(samples);
        Mat_<double> scores(probes.rows, owners_.back() + 1, DBL_MAX);
        for (size_t row = 0; row < owners_.size(); ++row)
        {
            const auto* enrolled = blocks_[row / kBlockRows].ptr<float>(static_cast<int>(row % kBlockRows));
            for (int probe = 0; probe < probes.rows; ++probe)
            {
                double& nearest = scores(probe, owners_[row]);
                nearest = std::min<double>(nearest,
                                           squaredDistance(probes.ptr<float>(probe), enrolled, probes.cols));
            }
        }
        std::transform(scores[0], scores[0] + scores.total(), scores[0], scoreOfSquare);
        return scores;
    }

private:
    static constexpr int kBlockRows = 256;

    Subspace subspace_;
    std::vector<int> owners_;
    std::vector<Mat> blocks_; ///< The features of kBlockRows samples each
};

} // namespace

ClassifierPtr classifyByNearestPhoto(const Gallery& gallery, const Subspace& subspace,
                                     const Record* /*saved*/)
{
    const StackedSamples photos(gallery);
    std::vector<int> owners;
    for (int person = 0; person < gallery.size(); ++person)
        owners.resize(photos.people[person].end, person);
    return std::make_shared<EuclideanClassifier>(photos.samples, std::move(owners), subspace);
}

ClassifierPtr classifyByMean(const Gallery& gallery, const Subspace& subspace, const Record* /*saved*/)
{
    std::vector<int> owners(gallery.size());
    std::iota(owners.begin(), owners.end(), 0);
    return std::make_shared<EuclideanClassifier>(meansOf(gallery), std::move(owners), subspace);
}

} // namespace cv::xface
