// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PARALLEL_HPP
#define OPENCV_XFACE_PARALLEL_HPP

#include "progress.hpp"

#include <functional>

namespace cv::xface {

/// Calls body(0) to body(count - 1) through cv::parallel_for_, and advances the progress by as much.
/// Rethrows the exception of the lowest index unchanged, so errors do not depend on the thread count.
void forEachIndex(int count, const std::function<void(int index)>& body, Progress progress = {});

} // namespace cv::xface

#endif
