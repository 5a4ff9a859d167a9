// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_SKETCH_HPP
#define OPENCV_XFACE_SCORE_LINEAR_SKETCH_HPP

#include <opencv2/core.hpp>

// A sketch is the signs of a vector, at a bit each. If two vectors have the cosine c, the share of their signs that
// differ is about acos(c) / pi (Charikar, 2002). So sketches find the likely matches by reading an eighth as much.

namespace cv::xface {

/// The bytes in the sketch of a vector, whose length is a multiple of 8.
int sketchLength(int length);

/// Fills a row with the sketch of a continuous CV_8S or CV_32F matrix.
void makeSketch(const Mat& vector, Mat sketch);

/// Estimates the small cosine between one vector of this length and each of some others, from their sketches.
void estimateCosines(const Mat& sketch, const Mat& others, int length, double* cosines);

} // namespace cv::xface

#endif
