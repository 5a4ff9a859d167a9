// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_AXES_HPP
#define OPENCV_XFACE_LEARN_AXES_HPP

#include <opencv2/core.hpp>

#include <climits>
#include <vector>

namespace cv::xface {

/// Eigenvectors of a scatter matrix and their eigenvalues, strongest first.
struct Axes
{
    Mat rows; ///< Orthonormal, CV_32F
    std::vector<double> energies;
};

/// Every axis of the scatter of CV_32F samples (rows) about zero.
Axes allAxes(const Mat& samples);

/// The strongest of those axes, without any that holds only rounding errors. May be empty.
/// The time is cubic in the shorter side of the matrix.
Axes principalAxes(const Mat& samples, int most = INT_MAX);

/// Estimates a few of the strongest axes by subspace iteration, in time linear in the matrix. May be empty.
Axes leadingAxes(const Mat& samples, int most, int iterations);

} // namespace cv::xface

#endif
