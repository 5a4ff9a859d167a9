// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_EDGE_MAPS_HPP
#define OPENCV_XFACE_SUBSPACE_EDGE_MAPS_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// Describes a face by where it has edges of each direction, and spots darker or lighter than their
/// surroundings. The maps ignore brightness and contrast, and a mirror image gives the same ones.
class EdgeMaps
{
public:
    static constexpr int kDirections = 8;
    static constexpr int kMaps = kDirections + 2;
    static constexpr int kMapHeight = 20;
    /// A map covers the left half of the face, with the right half folded onto it.
    static constexpr int kMapWidth = 8;
    /// The Euclidean length of the maps of any face.
    static constexpr int kLength = 1024;

    /// Finer or coarser crops are no more accurate, and would shift the cosines between faces.
    static Size workingSize() { return {48, 60}; }

    EdgeMaps();

    /// The maps of a working crop, each below the last: CV_32F, kMapWidth wide.
    Mat operator()(const Mat& crop) const;

private:
    /// Weighted means of neighbouring pixels, as the product `vertical * image * horizontal`.
    struct Smoother
    {
        Smoother(Size to, double radiusInCells);
        /// Takes several images side by side, and returns them so.
        Mat operator()(const Mat& images) const;

        Mat vertical;
        Mat horizontal;
    };

    /// Writes the first kDirections, or the last two, of kMaps full-size maps that lie side by side.
    void findEdges(const Mat& light, Mat& maps) const;
    void findSpots(const Mat& light, Mat& maps) const;

    Smoother surroundings_;
    Smoother contrast_;
    Smoother cells_;
    Mat sharpener_;
};

} // namespace cv::xface

#endif
