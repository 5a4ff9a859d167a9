// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CHECK_RANGE_HPP
#define OPENCV_XFACE_CHECK_RANGE_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// Throws StsOutOfRange for a parameter outside its bounds, naming it, its value and the rule.
inline void checkRange(const char* name, int value, int lowest, int highest)
{
    if (value < lowest || value > highest)
        CV_Error(Error::StsOutOfRange,
                 format("%s is %d, but must be from %d to %d", name, value, lowest, highest));
}

} // namespace cv::xface

#endif
