// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DETAIL_CPU_HPP
#define OPENCV_XFACE_DETAIL_CPU_HPP

#include "opencv2/core/utility.hpp"

//! @cond IGNORED

namespace cv {
namespace face {
namespace detail {

/// Whether this x86 CPU has every feature that the kernels of a mode are compiled with. The mode is CV_CPU_SSE4_1,
/// CV_CPU_AVX2, CV_CPU_AVX512_SKX or CV_CPU_AVX512_CLX. A virtual machine may hide any one feature.
inline bool canRunKernels(int mode)
{
    // The flags of each mode allow all that stands before it.
    for (const int feature :
         {CV_CPU_SSE3, CV_CPU_SSSE3, CV_CPU_SSE4_1, CV_CPU_SSE4_2, CV_CPU_POPCNT, CV_CPU_AVX, CV_CPU_FP16,
          CV_CPU_FMA3, CV_CPU_AVX2, CV_CPU_AVX_512F, CV_CPU_AVX_512CD, CV_CPU_AVX_512BW, CV_CPU_AVX_512DQ,
          CV_CPU_AVX_512VL, CV_CPU_AVX512_SKX, CV_CPU_AVX_512VNNI, CV_CPU_AVX512_CLX})
    {
        if (!checkHardwareSupport(feature))
            return false;
        if (feature == mode)
            return true;
    }
    return false;
}

} // namespace detail
} // namespace face
} // namespace cv

//! @endcond

#endif
