// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_TRIAL_HPP
#define XFACEKIT_TRIAL_HPP

#include "xfacekit/contenders.hpp"
#include "xfacekit/face_set.hpp"
#include "xfacekit/metrics.hpp"
#include "xfacekit/splits.hpp"

namespace xfacekit {

/// Asks a trained model about each probe, on all threads. An empty image stands for a photo in which no face
/// was found, and gets no name.
Answers answerProbes(const cv::face::FaceRecognizer& model, const FaceSet& probes);

/// Returns the place of each probe's person among the people nearest to it: 1 is best, and 0 is not enrolled.
std::vector<int> rankProbes(const cv::face::FaceRecognizer& model, const FaceSet& probes);

/// How one contender did on one split.
struct Trial
{
    Answers probes;
    Answers strangers;
    double trainSeconds = 0;
    double predictSeconds = 0; ///< For each photo of a batch
};

/// Trains a new model on the gallery, without its empty images, and asks it about probes and strangers.
/// A gallery with too few people for the contender gives no answers.
Trial runTrial(const Contender& contender, const Split& split);

Summary summarizeTrials(const std::vector<Trial>& trials, const std::function<double(const Trial&)>& measure);

} // namespace xfacekit

#endif
