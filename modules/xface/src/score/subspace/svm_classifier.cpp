// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "classifiers.hpp"

#include "gallery/stacked_samples.hpp"
#include "learn/algebra.hpp"
#include "learn/vectors.hpp"
#include "score/scorer.hpp"
#include "score/svm.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cv::xface {
namespace {

/// The most people who stand against each other. It keeps the time linear in a large gallery.
constexpr int kMostRivals = 200;

/// Bounds what a file may hold, so that no sum of products can overflow.
constexpr double kLargestNumber = 1e9;

class SvmClassifier : public SubspaceClassifier
{
public:
    SvmClassifier(const Gallery& gallery, Subspace subspace, const Record* saved)
        : subspace_(std::move(subspace)), centre_(meanRow(StackedSamples(gallery).samples))
    {
        if (saved != nullptr)
            read(*saved, gallery.size());
        else
            train(gallery);
    }

    Mat_<double> score(const Mat& samples) const override
    {
        // A decision of -1 is then as far away as another person's photo typically is for compare().
        const double unit = radius_ / std::sqrt(2.0) / kDistancePerScore;
        Mat_<double> scores = product(centredFeatures(samples), weights_);
        for (int probe = 0; probe < scores.rows; ++probe)
            for (int person = 0; person < scores.cols; ++person)
                scores(probe, person) = 1 + unit * (scores(probe, person) / radius_ + biases_(person) - 1);
        return scores;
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
        const Mat sample = centredFeatures(StackedSamples(gallery.thinned(kMaxLearningPhotos)).samples);
        radius_ = std::max(std::sqrt(sumOfSquares(sample) / static_cast<float>(sample.rows)), 1.F);
        const int groups = divUp(gallery.size(), kMostRivals);
        const auto startOf = [&](int group) {
            return gallery.people().begin() + spreadEvenly(group, groups, gallery.size());
        };
        Mat weights;
        for (int group = 0; group < groups; ++group)
        {
            const Gallery rivals(std::vector<Person>(startOf(group), startOf(group + 1)));
            weights.push_back(addMachines(StackedSamples(rivals.thinned(kMaxLearningPhotos))));
        }
        weights_ = transposed(weights);
    }

    /// Adds the biases of these people's machines, and returns their weights as rows.
    Mat addMachines(const StackedSamples& rivals)
    {
        const Mat features = centredFeatures(rivals.samples);
        scale(features, 1 / radius_);
        const DualSolution solution = solveSvm(product(features, transposed(features)), rivals.people, {});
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

ClassifierPtr classifyBySvm(const Gallery& gallery, const Subspace& subspace, const Record* saved)
{
    if (gallery.size() < 2)
        return classifyByNearestPhoto(gallery, subspace, saved);
    return std::make_shared<SvmClassifier>(gallery, subspace, saved);
}

} // namespace cv::xface
