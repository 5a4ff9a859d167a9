// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "scorer.hpp"

#include "../classify/distance_scale.hpp"
#include "../classify/svm.hpp"
#include "../learn/algebra.hpp"
#include "../learn/vectors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cv::xface {
namespace {

/// The most people who stand against each other. It keeps the time linear in a large gallery.
constexpr int kMostRivals = 200;

/// Bounds what a file may hold, so that no sum of products can overflow.
constexpr double kLargestNumber = 1e9;

class SvmScorer : public Scorer
{
public:
    SvmScorer(const Gallery& gallery, Subspace subspace, const Record* saved)
        : subspace_(std::move(subspace)), centre_(meanRow(gallery.samples()))
    {
        if (saved != nullptr)
            read(*saved, gallery.peopleCount());
        else
            train(gallery);
    }

    void measure(const Mat& samples, double* distances) const override
    {
        // Another person's photo is typically as far away as it is for compare().
        const double unit = std::sqrt(2.0) * radius_ / distanceOfDecision(-1);
        const Mat_<float> sums = product(centredFeatures(samples), weights_);
        for (int probe = 0; probe < sums.rows; ++probe)
            for (int person = 0; person < sums.cols; ++person)
                *distances++ = unit * distanceOfDecision(sums(probe, person) / radius_ + biases_(person));
    }

    double compare(const Mat& first, const Mat& second) const override
    {
        return subspace_.distance(first, second);
    }

    // OpenCV's solver may stop elsewhere on another processor, so its result is saved.
    void write(Record& record) const override
    {
        record.putReal("svm_radius", radius_);
        record.putMat("svm_weights", weights_);
        record.putMat("svm_biases", biases_);
    }

private:
    Mat centredFeatures(const Mat& samples) const
    {
        return subspace_.coordinates(subspace_.commonParts(minusRow(samples, centre_)));
    }

    void read(const Record& record, int people)
    {
        radius_ = record.getReal("svm_radius", 1, kLargestNumber);
        weights_ = record.getMat("svm_weights", CV_32F, centredFeatures(centre_).cols, people);
        biases_ = record.getMat("svm_biases", CV_32F, people, 1);
        if (norm(weights_, NORM_INF) > kLargestNumber)
            refuseField("svm_weights", "holds a number that is too large");
    }

    void train(const Gallery& gallery)
    {
        const Mat sample = centredFeatures(gallery.thinned(kMaxLearningPhotos).samples());
        radius_ = std::max(std::sqrt(sumOfSquares(sample) / static_cast<float>(sample.rows)), 1.F);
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

    /// Adds the biases of these people's machines, and returns their weights as rows.
    Mat addMachines(const Gallery& rivals)
    {
        const Mat features = centredFeatures(rivals.samples());
        scale(features, 1 / radius_);
        std::vector<Range> rows(rivals.peopleCount());
        for (int person = 0; person < rivals.peopleCount(); ++person)
            rows[person] = rivals.rowsOf(person);
        const DualSolution solution = solveSvm(product(features, transposed(features)), rows, {});
        for (const double bias : solution.biases)
            biases_.push_back(static_cast<float>(bias));
        return product(solution.coefficients, features);
    }

    Subspace subspace_;
    Mat centre_;
    double radius_ = 1;  ///< The typical length of centred features, which the machines take as 1
    Mat weights_;        ///< A column for each person
    Mat_<float> biases_; ///< A row for each person
};

} // namespace

ScorerPtr scoreBySvm(const Gallery& gallery, const Subspace& subspace, const Record* saved)
{
    if (gallery.peopleCount() < 2)
        return scoreByNearestPhoto(gallery, subspace, saved);
    return std::make_unique<SvmScorer>(gallery, subspace, saved);
}

} // namespace cv::xface
