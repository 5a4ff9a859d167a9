// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "scorer.hpp"

#include "../classify/distance_scale.hpp"
#include "../classify/svm.hpp"
#include "../learn/algebra.hpp"
#include "method.hpp"
#include "vectors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cv::xface {
namespace {

/// The most people who stand against each other. It keeps the time linear in a large gallery.
constexpr int kMostRivals = 200;

class SvmScorer : public Scorer
{
public:
    SvmScorer(const Gallery& gallery, Subspace subspace)
        : subspace_(std::move(subspace)), centre_(meanRow(gallery.samples()))
    {
        const int people = gallery.peopleCount();
        const int groups = divUp(people, kMostRivals);
        Mat weights;
        for (int group = 0; group < groups; ++group)
        {
            const Range rivals(people * group / groups, people * (group + 1) / groups);
            weights.push_back(addMachines(gallery.only(rivals).thinned(kMaxLearningPhotos)));
        }
        weights_ = transposed(weights);
    }

    void measure(const Mat& samples, double* distances) const override
    {
        const Mat_<float> sums = product(centredFeatures(samples), weights_);
        for (int probe = 0; probe < sums.rows; ++probe)
            for (int person = 0; person < sums.cols; ++person)
                *distances++ = unit_ * distanceOfDecision(sums(probe, person) + biases_[person]);
    }

    double compare(const Mat& first, const Mat& second) const override
    {
        return subspace_.distance(first, second);
    }

private:
    Mat centredFeatures(const Mat& samples) const
    {
        return subspace_.coordinates(subspace_.commonParts(minusRow(samples, centre_)));
    }

    /// Adds the biases of these people's machines, and returns their weights as rows.
    Mat addMachines(const Gallery& rivals)
    {
        const Mat features = centredFeatures(rivals.samples());
        if (biases_.empty())
        {
            radius_ = std::max(std::sqrt(sumOfSquares(features) / static_cast<float>(features.rows)), 1.F);
            unit_ = std::sqrt(2.0) * radius_ / distanceOfDecision(-1);
        }
        scale(features, 1 / radius_);
        std::vector<Range> rows(rivals.peopleCount());
        for (int person = 0; person < rivals.peopleCount(); ++person)
            rows[person] = rivals.rowsOf(person);
        const DualSolution solution = solveSvm(product(features, transposed(features)), rows, {});
        biases_.insert(biases_.end(), solution.biases.begin(), solution.biases.end());
        Mat weights = product(solution.coefficients, features);
        scale(weights, 1 / radius_);
        return weights;
    }

    Subspace subspace_;
    Mat centre_;
    Mat weights_; ///< A column for each person
    std::vector<double> biases_;
    double radius_ = 1; ///< The typical length of centred features
    double unit_ = 1;   ///< Puts other people's photos as far away as compare() typically does
};

} // namespace

ScorerPtr scoreBySvm(const Gallery& gallery, const Subspace& subspace)
{
    if (gallery.peopleCount() < 2)
        return scoreByNearestPhoto(gallery, subspace);
    return std::make_unique<SvmScorer>(gallery, subspace);
}

} // namespace cv::xface
