// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_SUBSPACE_SUBSPACE_SCORER_HPP
#define OPENCV_XFACE_SCORE_SUBSPACE_SUBSPACE_SCORER_HPP

#include "classifiers.hpp"
#include "learn/shrinkage.hpp"
#include "score/scorer.hpp"

#include <functional>

namespace cv::xface {

/// Projects samples onto a subspace, and classifies them there. Unless the subspace comes from a separate training
/// set, it is learned again whenever the gallery changes, and so depends on that gallery alone.
class SubspaceScorer final : public Scorer
{
public:
    struct Method
    {
        int sampleLength;
        int lineLength;

        /// Takes from 1 to kMaxLearningPhotos photos.
        std::function<Subspace(const Gallery& photos, Progress progress)> learn;
        MakeClassifier classify;
        Shrinkage prior; ///< Of whole features. Only a rule sees it, so the nearest person stays the method's
    };

    explicit SubspaceScorer(Method method) : method_(std::move(method)) {}

    const Subspace& subspace() const { return subspace_; }
    Mat projection() const { return subspace_.projection(method_.lineLength); }

    ScorerPtr learned(const Gallery& trainingSet, Progress progress) const override;
    ScorerPtr trained(const Gallery& gallery, const Mat& negatives, Progress progress) const override;
    bool isReady() const override { return !subspace_.empty(); }
    void whiten(const Mat& features) const override { method_.prior.apply(features.reshape(1, 1)); }
    Mat_<double> score(const Mat& samples, const Mat* whitened, bool exactly) const override;
    double compare(const Mat& enrolled, const Mat& probe) const override;
    double weightLength(int person) const override { return classifier_->weightLength(person); }
    Mat project(const Mat& features) const override { return subspace_.features(features); }
    void write(Record& record) const override;
    ScorerPtr read(const Record& record, const Gallery& gallery, const Mat& negatives) const override;

private:
    ScorerPtr withSubspace(Subspace subspace, bool fixed, const Gallery& gallery, const Record* saved) const;

    Method method_;
    Subspace subspace_;
    bool fixed_ = false; ///< The subspace comes from a separate training set
    ClassifierPtr classifier_;
};

} // namespace cv::xface

#endif
