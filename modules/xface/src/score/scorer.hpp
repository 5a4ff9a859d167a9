// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_SCORER_HPP
#define OPENCV_XFACE_SCORE_SCORER_HPP

#include "common/progress.hpp"
#include "gallery/gallery.hpp"

#include <algorithm>
#include <memory>

namespace cv::xface {

class Scorer;
using ScorerPtr = std::shared_ptr<const Scorer>;

/// Without a decision rule, the least distance is this times (1 - score * weightLength).
constexpr double kDistancePerScore = 1000;

inline int placeOfHighest(const Mat_<double>& scores)
{
    return static_cast<int>(std::max_element(scores[0], scores[0] + scores.cols) - scores[0]);
}

/// The stage from a probe's sample to a score for each person of a gallery. It never changes.
class Scorer
{
public:
    virtual ~Scorer() = default;

    /// A scorer with these settings and an empty gallery, which keeps what it learns from this training set.
    virtual ScorerPtr learned(const Gallery& trainingSet, Progress progress) const = 0;

    /// This scorer for another gallery. The negatives are strangers' samples, which should score 0.
    virtual ScorerPtr trained(const Gallery& gallery, const Mat& negatives, Progress progress) const = 0;

    /// Whether trained() makes use of negatives.
    virtual bool takesNegatives() const { return false; }

    /// Whether project() works yet.
    virtual bool isReady() const { return true; }

    /// Takes what faces in general have in common out of decoded features, if the scorer has such a prior.
    virtual void whiten(const Mat& /*features*/) const {}

    /// Whether score() estimates all but the best few scores, unless it is told not to.
    virtual bool shortlists() const { return false; }

    /// A row of scores for each sample, with one for each person, which is lower for a worse match.
    /// Somebody must be enrolled.
    /// @param whitened For each sample, its features after whiten().
    virtual Mat_<double> score(const Mat& samples, const Mat* whitened, bool exactly) const = 0;

    /// The score that a gallery of one photo would give a probe. Works in every state.
    virtual double compare(const Mat& enrolled, const Mat& probe) const = 0;

    /// What a person's score was divided by, to be fair to the others. Times this, it is about 1 for their own photos.
    virtual double weightLength(int /*person*/) const { return 1; }

    /// Takes an extractor's features into the space in which they are matched.
    virtual Mat project(const Mat& features) const { return features; }

    /// Saves whatever cannot be computed again from the gallery, quickly and bit for bit.
    virtual void write(Record& record) const = 0;

    /// A scorer with these settings, as it was saved with this gallery. Trusts nothing in the record.
    virtual ScorerPtr read(const Record& record, const Gallery& gallery, const Mat& negatives) const = 0;
};

} // namespace cv::xface

#endif
