// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DECIDE_RELEVANCE_HPP
#define OPENCV_XFACE_DECIDE_RELEVANCE_HPP

#include "evidence.hpp"

namespace cv::xface {

/// How far a background stands for the strangers who could make a match.
///
/// Strangers who were trained on make a rule bolder, which is right only if they come from the same kind of photo.
class Relevance
{
public:
    Relevance() = default;

    /// @param negatives How many of the background's first samples the scorer was trained with. Others follow them.
    Relevance(const Extractor& extractor, const Scorer& scorer, const Mat& background, int negatives);

    /// From 0 to 1. It is 0 without negatives, if the person's photos are unlike the background, or if the probe shares
    /// a camera with them that the background does not show.
    double of(const ScoredProbe& probe, const Profile& person) const;

private:
    Mat axis_;    ///< Its product with whitened unit features is about 1 for the background's kind of photo
    Mat texture_; ///< As a Profile's, for the whole background
};

} // namespace cv::xface

#endif
