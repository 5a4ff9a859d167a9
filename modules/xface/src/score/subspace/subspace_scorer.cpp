// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "subspace_scorer.hpp"

namespace cv::xface {

ScorerPtr SubspaceScorer::withSubspace(Subspace subspace, bool fixed, const Gallery& gallery,
                                       const Record* saved) const
{
    auto scorer = std::make_shared<SubspaceScorer>(method_);
    scorer->subspace_ = std::move(subspace);
    scorer->fixed_ = fixed;
    if (!gallery.empty())
        scorer->classifier_ = method_.classify(gallery, scorer->subspace_, saved);
    return scorer;
}

ScorerPtr SubspaceScorer::learned(const Gallery& trainingSet, Progress progress) const
{
    return withSubspace(method_.learn(trainingSet.thinned(kMaxLearningPhotos), progress), true, {}, nullptr);
}

ScorerPtr SubspaceScorer::trained(const Gallery& gallery, const Mat& /*negatives*/, Progress progress) const
{
    if (fixed_)
        return withSubspace(subspace_, true, gallery, nullptr);
    return withSubspace(gallery.empty() ? Subspace()
                                        : method_.learn(gallery.thinned(kMaxLearningPhotos), progress),
                        false, gallery, nullptr);
}

Mat_<double> SubspaceScorer::score(const Mat& samples, const Mat* /*whitened*/, bool /*exactly*/) const
{
    return classifier_->score(samples);
}

double SubspaceScorer::compare(const Mat& enrolled, const Mat& probe) const
{
    return method_.classify(Gallery({{0, enrolled}}), subspace_, nullptr)->score(probe)(0);
}

void SubspaceScorer::write(Record& record) const
{
    record.putInt("fixed", static_cast<int>(fixed_));
    method_.prior.write(record, "prior_face");
    subspace_.write(record);
    if (classifier_)
        classifier_->write(record);
}

ScorerPtr SubspaceScorer::read(const Record& record, const Gallery& gallery, const Mat& /*negatives*/) const
{
    Subspace subspace = Subspace::read(record, method_.sampleLength, method_.lineLength);
    const bool fixed = record.getInt("fixed", 0, 1) == 1;
    if (subspace.empty() == (fixed || !gallery.empty()))
        refuseField("mean", "does not fit the state of the model");
    Method method = method_;
    if (Shrinkage saved = Shrinkage::read(record, "prior_face", method.sampleLength); saved.rank() > 0)
        method.prior = std::move(saved);
    return SubspaceScorer(method).withSubspace(std::move(subspace), fixed, gallery, &record);
}

} // namespace cv::xface
