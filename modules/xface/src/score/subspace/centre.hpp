// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_CENTRE_HPP
#define OPENCV_XFACE_SUBSPACE_CENTRE_HPP

#include "gallery/gallery.hpp"

namespace cv::xface {

/// The mean of the people's means, each weighted by how closely it estimates the average face.
///
/// The mean of a few photos is noisy. A plain mean takes in that noise, and every face would then seem to lean
/// away from it, towards whoever has many photos. With these weights a stranger leans towards nobody.
Mat unbiasedCentre(const Gallery& gallery, const Mat& means);

} // namespace cv::xface

#endif
