// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_PRIOR_HPP
#define OPENCV_XFACE_SCORE_LINEAR_PRIOR_HPP

#include "common/progress.hpp"
#include "extract/feature_space.hpp"
#include "gallery/gallery.hpp"
#include "learn/shrinkage.hpp"

namespace cv::xface {

/// What faces in general are like, as a linear map P that takes it out of their features. A gallery of a few
/// people cannot show that.
///
/// P whitens the strongest directions within a block, and then the strongest directions of the whole face. Those
/// are sought among each block's coordinates along the former, where nearly all of their length lies.
/// Features are CV_32F, with a row for each block.
class Prior
{
public:
    /// Changes nothing.
    Prior() = default;

    /// Fewer photos give fewer directions, and a few give none.
    static Prior learn(const FeatureSpace& space, const Gallery& faces, Progress progress);
    static Prior read(const FeatureSpace& space, const Record& record);
    void write(Record& record) const;

    bool empty() const { return face_.rank() == 0; }

    /// x = P x.
    void apply(const Mat& features) const;

    /// w = P' w, so that w . x then gives what w . P x gave before.
    void applyTransposed(const Mat& weights) const;

private:
    Shrinkage block_;
    Shrinkage face_;
};

} // namespace cv::xface

#endif
