// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_PCANET_VIRTUAL_PHOTOS_HPP
#define OPENCV_XFACE_EXTRACT_PCANET_VIRTUAL_PHOTOS_HPP

#include <opencv2/core.hpp>

#include <array>
#include <vector>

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
    /// A few neighbouring rows of a copy are these weights times a few rows of the original.
    struct Band
    {
        Range from;
        Range to;
        Mat weights;
    };
    using Zoom = std::vector<Band>;

    static Zoom inBands(const Mat_<float>& weights);
    static Mat zoomRows(const Mat& image, const Zoom& zoom);

    std::array<Zoom, kCount> vertical_;
    std::array<Zoom, kCount> horizontal_;
};

} // namespace cv::xface

#endif
