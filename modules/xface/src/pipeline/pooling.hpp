// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PIPELINE_POOLING_HPP
#define OPENCV_XFACE_PIPELINE_POOLING_HPP

#include <opencv2/core.hpp>

#include <vector>

namespace cv::xface {

/// One of several faces of a person that are judged as one probe.
struct PooledFace
{
    int index;
    Mat_<double> scores; ///< One row, with a score for each person
    double weight;
};

double totalWeight(const std::vector<PooledFace>& pool);

/// The weighted mean. The pool is not empty.
Mat_<double> meanScores(const std::vector<PooledFace>& pool);

/// Keeps the faces that score highest for the person who scores best over all, and just over half of them. The rest
/// are those with a turned head or a hand in the way. A share gives a stranger who stays no more chances.
void keepBetterHalf(std::vector<PooledFace>& pool);

} // namespace cv::xface

#endif
