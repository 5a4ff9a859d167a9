// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PIPELINE_MODEL_HPP
#define OPENCV_XFACE_PIPELINE_MODEL_HPP

#include "decide/decision.hpp"
#include "decide/profile_cache.hpp"
#include "decide/relevance.hpp"
#include "design.hpp"

namespace cv::xface {

/// The pipeline of every recognizer: extractor, gallery, scorer and decision.
///
/// A model never changes. Each change returns a new one, which shares data with the old, so a failed change loses
/// nothing and predictions need no lock.
class Model
{
public:
    /// Nothing is learned, and nobody is enrolled.
    explicit Model(DesignPtr design);

    const DesignPtr& design() const { return design_; }
    const Extractor& extractor() const { return *extractor_; }
    const Gallery& gallery() const { return gallery_; }
    const Scorer& scorer() const { return *scorer_; }
    const Decision& decision() const { return decision_; }

    /// Throws unless features can be computed.
    void checkLearned() const;

    /// The same settings, learned for good from a training set, with nobody enrolled.
    Model learned(const Photos& photos, Progress progress) const;

    /// This model once its extractor can work: as it is, with the built-in statistics, or learned from the photos.
    Model readyFor(const Photos& photos) const;

    /// This gallery and the photos, which are not empty.
    Model enrolled(const Photos& photos, Progress progress) const;

    /// This model solved and calibrated for another gallery, whose samples come from its extractor.
    Model withGallery(Gallery gallery, Progress progress = {}) const;

    /// This model with a background of strangers, of whom it admits this share.
    Model calibrated(const Probes& strangers, double rate) const;

    /// Makes probes of the crops that the extractor asks for, on the calling thread or, if they are many, on all.
    Probes describe(int count, const std::function<Mat(int index)>& crop) const;

    /// A row of distances for each probe, with DBL_MAX for a blank one. Somebody must be enrolled.
    Mat_<double> measure(const Probes& probes) const;

    /// One row of distances for several faces of one person.
    Mat_<double> measurePooled(const Probes& faces, bool exactly = false) const;

    /// Scores the probes in one pass over the gallery, and hands on each that is not blank. Its features last only
    /// for that call. `exactly` turns off a shortlist.
    void score(const Probes& probes, const std::function<void(int index, const ScoredProbe&)>& use,
               bool exactly = false) const;

    /// What the decision is given about a probe's match with the person at this place.
    Evidence evidence(const ScoredProbe& probe, int place) const;

    /// The same whichever crop comes first. Works in every state.
    double compare(const Mat& first, const Mat& second) const;

    /// One CV_32F row.
    Mat features(const Mat& crop) const;

    Record toRecord() const;

    /// The model of this algorithm that a record holds. Trusts nothing in it.
    Model fromRecord(const Record& record) const;

private:
    Gallery extractGallery(const Photos& photos, bool enrolling, Progress progress) const;

    /// As withGallery(), with the share of its background that is to be admitted.
    Model solved(Gallery gallery, double rate, Progress progress) const;

    /// A sample's features, before and after the scorer's prior.
    void decode(const Mat& sample, Mat& features, Mat& whitened) const;

    /// How many faces of the background the scorer is trained on. They come first, and the rest calibrate it.
    int countNegatives() const;
    Mat negatives() const;
    Relevance measureRelevance() const;

    DesignPtr design_;
    ExtractorPtr extractor_;
    Gallery gallery_;
    ScorerPtr scorer_;
    Decision decision_;
    Relevance relevance_;
    std::shared_ptr<ProfileCache> profiles_;
};

} // namespace cv::xface

#endif
