// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_PCANET_VIRTUAL_PHOTOS_HPP
#define OPENCV_XFACE_EXTRACT_PCANET_VIRTUAL_PHOTOS_HPP

#include <opencv2/core.hpp>

#include <array>

namespace cv::xface {

/// Copies of a crop as a face finder might have framed it another time: a little nearer, and a little further.
class VirtualPhotos
{
public:
    static constexpr int kCount = 2;

    explicit VirtualPhotos(Size size);

    /// The index-th copy of a working crop.
    Mat make(const Mat& crop, int index) const;

private:
    /// A copy is vertical * crop * horizontal.
    std::array<Mat, kCount> vertical_;
    std::array<Mat, kCount> horizontal_;
};

} // namespace cv::xface

#endif
