// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_AXES_HPP
#define OPENCV_XFACE_SUBSPACE_AXES_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// Eigenvectors of a scatter matrix and their eigenvalues, the largest first.
struct Axes
{
    Mat directions; ///< Orthonormal CV_32F rows
    std::vector<float> energies;

    int count() const { return static_cast<int>(energies.size()); }
};

/// Every axis of a symmetric CV_32F matrix.
Axes eigenAxes(const Mat& scatter);

/// The axes of the scatter of CV_32F rows about zero, apart from those along which the rows do not vary.
/// Takes time that is cubic in the shorter side of the matrix.
Axes principalAxes(const Mat& rows, int most);

/// Subtracts from each row its projection onto each of the directions, which need not have unit length.
Mat takeOut(const Mat& rows, const Mat& directions);

} // namespace cv::xface

#endif
