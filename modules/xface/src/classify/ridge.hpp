// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_RIDGE_HPP
#define OPENCV_XFACE_CLASSIFY_RIDGE_HPP

#include "../progress.hpp"
#include "dual_solution.hpp"
#include "member.hpp"

namespace cv::xface {

/// How many photos each member counts for in ridge regression. Someone with far more photos than the rest would
/// stand for faces in general, and draw everybody's. Theirs are all used, but each is trusted less.
std::vector<double> photoWorths(const std::vector<Member>& members);

/// Ridge regression on one-hot labels: solves (K + penalty I) A = Y for the Gram matrix K, which it overwrites.
/// A person's function is about 1 on their photos and 0 on the others.
DualSolution solveRidge(Mat& gram, const std::vector<Range>& people, const std::vector<double>& worths,
                        Progress progress);

} // namespace cv::xface

#endif
