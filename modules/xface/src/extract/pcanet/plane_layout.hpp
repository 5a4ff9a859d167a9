// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_PLANE_LAYOUT_HPP
#define OPENCV_XFACE_NETWORK_PLANE_LAYOUT_HPP

#include <opencv2/core.hpp>

#include <vector>

namespace cv::xface {

/// Where an image lies in a plane: a flat array with borders, which the kernels filter as one long row.
///
/// A plane holds one panel, or two side by side for a mirrored face: its left half, and its right half flipped.
/// Counting both into the same histograms pools a face with its mirror image for the work of one.
class PlaneLayout
{
public:
    PlaneLayout(Size image, int radius, bool mirror, bool zeroBorder);

    /// The part of each panel whose codes are counted.
    Size panel() const { return panel_; }

    /// The column where that part starts, for each panel.
    const std::vector<int>& panelStarts() const { return panelStarts_; }

    bool hasZeroBorder() const { return zeroBorder_; }

    int stride() const { return stride_; }

    /// The index of the first row below the top border.
    int body() const { return radius_ * stride_; }

    /// The elements to filter from body() on, and from the plane's start for the borders too.
    int bodyLength() const;
    int fullLength() const;

    /// The distance between planes. Kernels also touch up to this much before the first and after the last.
    int pitch() const;

    /// Writes a CV_16S image and its borders.
    void place(const Mat& image, std::int16_t* plane) const;

    /// Rewrites the borders from the pixels inside them.
    void fillBorders(std::int16_t* plane) const;

private:
    Size panel_;
    int radius_;
    bool zeroBorder_;
    int stride_;
    std::vector<int> panelStarts_;
};

} // namespace cv::xface

#endif
