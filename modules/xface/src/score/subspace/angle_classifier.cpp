// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "classifiers.hpp"

#include "centre.hpp"
#include "gallery/stacked_samples.hpp"
#include "learn/algebra.hpp"
#include "learn/vectors.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// Someone with over three times the harmonic mean of photos is a little like every face. So that they do not draw
/// other people's poor photos, this share of what their cosine lacks of kFairCosine is taken off it again.
std::vector<double> handicapsOf(const Gallery& gallery)
{
    constexpr double kMostHandicap = 0.5;
    double inverseSum = 0;
    for (const Person& person : gallery.people())
        inverseSum += 1.0 / person.samples.rows;
    std::vector<double> handicaps;
    for (const Person& person : gallery.people())
        handicaps.push_back(kMostHandicap *
                            std::max(1 - 3 * gallery.size() / inverseSum / person.samples.rows, 0.0));
    return handicaps;
}

constexpr double kFairCosine = 0.4;

class AngleClassifier : public SubspaceClassifier
{
public:
    AngleClassifier(const Gallery& gallery, const Subspace& subspace) : handicaps_(handicapsOf(gallery))
    {
        const Mat means = meansOf(gallery);
        centre_ = Mat::zeros(1, means.cols, CV_32F);
        if (gallery.size() > 1)
        {
            subspace_ = subspace;
            centre_ = unbiasedCentre(gallery, means);
        }
        people_ = transposed(unitFeatures(means));

        // Somebody from another camera lies far from the centre, and so gets a short weight.
        const Mat offsets = minusRow(means, centre_);
        for (int person = 0; person < offsets.rows; ++person)
            inverseOffsets_.push_back(std::max(inverseLength(offsets.row(person)), FLT_EPSILON));
        std::vector<double> sorted = inverseOffsets_;
        std::sort(sorted.begin(), sorted.end());
        medianInverseOffset_ = sorted[sorted.size() / 2];
    }

    double weightLength(int person) const override { return inverseOffsets_[person] / medianInverseOffset_; }

    Mat_<double> score(const Mat& samples) const override
    {
        Mat_<double> scores = product(unitFeatures(samples), people_);
        for (int probe = 0; probe < scores.rows; ++probe)
            for (int person = 0; person < scores.cols; ++person)
                scores(probe, person) -=
                    handicaps_[person] * std::max(kFairCosine - scores(probe, person), 0.0);
        return scores;
    }

private:
    /// Features whose dot products are the cosines between centred common images.
    Mat unitFeatures(const Mat& samples) const
    {
        const Mat common = subspace_.commonParts(minusRow(samples, centre_));
        for (int row = 0; row < common.rows; ++row)
            scale(common.row(row), inverseLength(common.row(row)));
        return subspace_.coordinates(common);
    }

    std::vector<double> handicaps_;
    Subspace subspace_;
    Mat centre_;
    Mat people_; ///< A column for each person: the unitFeatures() of their mean
    std::vector<double> inverseOffsets_;
    double medianInverseOffset_ = 1;
};

} // namespace

ClassifierPtr classifyByAngle(const Gallery& gallery, const Subspace& subspace, const Record* /*saved*/)
{
    return std::make_shared<AngleClassifier>(gallery, subspace);
}

} // namespace cv::xface
