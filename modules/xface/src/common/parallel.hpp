// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PARALLEL_HPP
#define OPENCV_XFACE_PARALLEL_HPP

#include "opencv2/xface/detail/parallel.hpp"
#include "progress.hpp"

namespace cv::xface {

/// Runs face::detail::forEachIndex(), and advances the progress by as much.
inline void forEachIndex(int count, const std::function<void(int index)>& body, Progress progress = {})
{
    face::detail::forEachIndex(count, [&](int index) {
        body(index);
        progress.advance(1.0 / count);
    });
}

} // namespace cv::xface

#endif
