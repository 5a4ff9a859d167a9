// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_GALLERY_STACKED_SAMPLES_HPP
#define OPENCV_XFACE_GALLERY_STACKED_SAMPLES_HPP

#include "gallery.hpp"

namespace cv::xface {

/// The CV_8S samples of a gallery in one matrix, person after person, as scatter matrices are made from them.
struct StackedSamples
{
    explicit StackedSamples(const Gallery& gallery);

    /// One CV_32F row for each photo: its sample, less its person's row of means.
    Mat deviations(const Mat& means) const;

    Mat samples;
    std::vector<Range> people; ///< Their rows
};

/// One CV_32F row for each person: the mean of their CV_8S samples.
Mat meansOf(const Gallery& gallery);

} // namespace cv::xface

#endif
