// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PHOTOS_HPP
#define OPENCV_XFACE_PHOTOS_HPP

#include <opencv2/core.hpp>

#include <functional>
#include <vector>

namespace cv::xface {

/// The form in which an extractor takes a face.
struct CropFormat
{
    Size size;
    bool colour = false; ///< CV_8UC3 in place of the grey of working_crop.hpp
};

/// Labelled faces. Crops are made on demand, so that a large gallery is not held twice.
struct Photos
{
    std::vector<int> labels;

    /// The crop of one photo. Safe from many threads; throws if the photo is unusable.
    std::function<Mat(int index)> crop;

    int size() const { return static_cast<int>(labels.size()); }
};

} // namespace cv::xface

#endif
