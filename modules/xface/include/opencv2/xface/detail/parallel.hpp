// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DETAIL_PARALLEL_HPP
#define OPENCV_XFACE_DETAIL_PARALLEL_HPP

#include "opencv2/core/cvdef.h"

#include <functional>

//! @cond IGNORED

namespace cv {
namespace face {
namespace detail {

/// Calls body(0) to body(count - 1) on OpenCV's threads, each taking the next index as it finishes one.
/// Rethrows the exception of the lowest index unchanged, so errors do not depend on the thread count.
CV_EXPORTS void forEachIndex(int count, const std::function<void(int index)>& body);

} // namespace detail
} // namespace face
} // namespace cv

//! @endcond

#endif
