// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Debian's imgproc and dnn are built with OpenCL, and the wheel's core without. These are the functions that they
// refer to and that such a core lacks. They call the last two only where OpenCL is in use.

#include <opencv2/core/ocl.hpp>

namespace cv::ocl {

bool isOpenCLActivated()
{
    return false;
}

namespace internal {

bool isPerformanceCheckBypassed()
{
    return false;
}

} // namespace internal

bool Kernel::run_(int, size_t[], size_t[], bool, const Queue&)
{
    CV_Error(Error::OpenCLApiCallError, "This OpenCV was built without OpenCL");
}

} // namespace cv::ocl
