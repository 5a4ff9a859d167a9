// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_HASHER_HPP
#define OPENCV_XFACE_NETWORK_HASHER_HPP

#include "stage.hpp"

namespace cv::xface {

/// Responses this close to zero are mostly noise, so a soft code counts them half as positive and half as negative.
/// The margin follows the contrast of the toned image, so that a hazy camera gives the codes of a clear one.
int softMargin(const Mat& toned);

/// Both stages and the hashing of their signs (Eq. 19 to 29 of Li, Wu and Kittler, 2019).
class Hasher
{
public:
    Hasher(const FilterBank& first, const FilterBank& second, const PlaneLayout& layout, bool soft);

    /// One row of codes for each filter of the first stage, laid out like the body of a plane. Soft codes
    /// have as many rows again. The result lies in this thread's scratch memory, until its next call.
    Mat hash(const Mat& toned, const Kernels& kernels) const;

private:
    PlaneLayout layout_;
    Stage first_;
    Stage second_;
    bool soft_;
};

} // namespace cv::xface

#endif
