// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "scorer.hpp"

#include "../learn/vectors.hpp"
#include "../parallel.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>
#include <utility>

namespace cv::xface {
namespace {

class EuclideanScorer : public Scorer
{
public:
    /// Each of the samples belongs to the person at the place that `owners` gives. They are in that order.
    EuclideanScorer(const Mat& samples, std::vector<int> owners, Subspace subspace)
        : subspace_(std::move(subspace)), owners_(std::move(owners)), blocks_(divUp(samples.rows, kBlockRows))
    {
        forEachIndex(static_cast<int>(blocks_.size()), [&](int block) {
            const int first = block * kBlockRows;
            blocks_[block] =
                subspace_.features(samples.rowRange(first, std::min(first + kBlockRows, samples.rows)));
        });
    }

    void measure(const Mat& samples, double* distances) const override
    {
        const Mat probes = subspace_.features(samples);
        const size_t people = owners_.back() + 1;
        double* end = std::fill_n(distances, probes.rows * people, DBL_MAX);
        for (size_t row = 0; row < owners_.size(); ++row)
        {
            const auto* enrolled = blocks_[row / kBlockRows].ptr<float>(static_cast<int>(row % kBlockRows));
            for (int probe = 0; probe < probes.rows; ++probe)
            {
                double& nearest = distances[probe * people + owners_[row]];
                nearest = std::min<double>(nearest,
                                           squaredDistance(probes.ptr<float>(probe), enrolled, probes.cols));
            }
        }
        std::transform(distances, end, distances, [](double square) { return std::sqrt(square); });
    }

    double compare(const Mat& first, const Mat& second) const override
    {
        return subspace_.distance(first, second);
    }

private:
    static constexpr int kBlockRows = 256;

    Subspace subspace_;
    std::vector<int> owners_;
    std::vector<Mat> blocks_; ///< The features of kBlockRows samples each
};

} // namespace

ScorerPtr scoreByNearestPhoto(const Gallery& gallery, const Subspace& subspace, const Record* /*saved*/)
{
    std::vector<int> owners;
    for (int person = 0; person < gallery.peopleCount(); ++person)
        owners.resize(gallery.rowsOf(person).end, person);
    return std::make_unique<EuclideanScorer>(gallery.samples(), std::move(owners), subspace);
}

ScorerPtr scoreByMean(const Gallery& gallery, const Subspace& subspace, const Record* /*saved*/)
{
    std::vector<int> owners(gallery.peopleCount());
    std::iota(owners.begin(), owners.end(), 0);
    return std::make_unique<EuclideanScorer>(gallery.means(), std::move(owners), subspace);
}

} // namespace cv::xface
