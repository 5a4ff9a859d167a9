// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_LINEAR_SCORER_HPP
#define OPENCV_XFACE_SCORE_LINEAR_LINEAR_SCORER_HPP

#include "group.hpp"
#include "score/scorer.hpp"

namespace cv::xface {

/// Ridge regression, a linear SVM or the nearest photo, on features in bytes.
///
/// A gallery of any size is solved in groups of bounded size. Training is therefore linear in the gallery, and a
/// change solves again only the groups that it touches.
class LinearScorer final : public Scorer
{
public:
    explicit LinearScorer(LinearSettings settings) : settings_(std::move(settings)) {}

    ScorerPtr learned(const Gallery& trainingSet, Progress progress) const override;
    ScorerPtr trained(const Gallery& gallery, const Mat& negatives, Progress progress) const override;
    bool takesNegatives() const override { return settings_.classifier == face::CLASSIFIER_RIDGE; }
    void whiten(const Mat& features) const override { settings_.prior.apply(features); }
    bool shortlists() const override;
    Mat_<double> score(const Mat& samples, const Mat* whitened, bool exactly) const override;
    double compare(const Mat& enrolled, const Mat& probe) const override;
    double weightLength(int person) const override { return weightLengths_[person]; }
    void write(Record& record) const override;
    ScorerPtr read(const Record& record, const Gallery& gallery, const Mat& negatives) const override;

private:
    using GroupPtr = std::shared_ptr<const Group>;

    /// Completes a scorer that has these groups, by solving for the gallery's people who are in none.
    ScorerPtr completed(std::vector<GroupPtr> groups, const Gallery& gallery, const Mat& negatives,
                        Progress progress) const;

    LinearSettings settings_;
    Mat negatives_;
    std::vector<GroupPtr> groups_;
    std::vector<int> places_; ///< In the gallery, of each group's people in turn
    std::vector<double> weightLengths_;
};

} // namespace cv::xface

#endif
