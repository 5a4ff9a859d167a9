// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DECIDE_EVIDENCE_HPP
#define OPENCV_XFACE_DECIDE_EVIDENCE_HPP

#include "extract/extractor.hpp"
#include "score/scorer.hpp"

#include <array>

namespace cv::xface {

/// What is known about the match between a probe and the person who scores best. doc/strangers.md defines each.
enum Fact
{
    // The match
    kMargin,
    kRunnerUpShare,
    kLogSpread,
    kStandOut,
    kUnexplained,
    kCosine,
    kWhitenedCosine,
    kNearestPhoto,
    kSharedTexture,
    kWeakRegions,
    kStrongRegions,
    kTopRegions,
    kMiddleRegions,
    kBottomRegions,
    kOuterRegions,
    kInnerRegions,
    // The probe
    kProbeLogLength,
    kSharpness,
    kProbeNovelty,
    // The person
    kWeightLength,
    kPersonLogLength,
    kTightness,
    kPersonNovelty,
    kInversePhotos,
    // The gallery
    kInversePeople,
    kLogPeople,
    kLogNegatives,
    kFacts
};

using Evidence = std::array<double, kFacts>;

/// A face and its scores.
struct ScoredProbe
{
    Mat_<double> scores; ///< One row, with a score for each person
    Mat features;        ///< With a row for each region
    Mat whitened;        ///< Those features after the scorer's prior
    double sharpness;
};

/// What the evidence needs of an enrolled person.
struct Profile
{
    Profile(const Extractor& extractor, const Scorer& scorer, const Mat& samples, double scorerWeightLength);

    Mat features; ///< The mean of their photos' unit features
    Mat whitened;
    Mat texture;                ///< The mean row of the latter
    std::vector<Mat> eachPhoto; ///< Whitened, at unit length. Empty for long features
    double logLength = 0;       ///< The mean over their photos
    int photos;
    bool areCopies = false; ///< The photos are all but the same, and one of them stands for all
    int regionColumns;
    double weightLength;
};

/// The fact kLogNegatives for so many strangers' faces, if they are fully relevant.
double logNegatives(int negatives);

/// @param best The place of the person in the gallery.
/// @param negatives How many strangers' faces the scorer was trained with.
Evidence gatherEvidence(const ScoredProbe& probe, int best, const Profile& person, int negatives);

} // namespace cv::xface

#endif
