// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "kernels.simd.hpp"

#include <opencv2/xface/detail/cpu.hpp>

#include <vector>

#ifndef CV_TRY_NEON_DOTPROD // Inside the tree of OpenCV 4.6
#define CV_TRY_NEON_DOTPROD 0
#endif
#if CV_TRY_NEON_DOTPROD && !defined(CV_CPU_NEON_DOTPROD)
#include <sys/auxv.h>
#endif

namespace cv::xface {

// clang-format off
namespace opt_AVX512_CLX { extern const Kernels kTable; }
namespace opt_AVX512_SKX { extern const Kernels kTable; }
namespace opt_AVX2 { extern const Kernels kTable; }
namespace opt_SSE4_1 { extern const Kernels kTable; }
namespace opt_NEON_DOTPROD { extern const Kernels kTable; }
// clang-format on

namespace {

std::vector<const Kernels*> findSupportedKernels()
{
    std::vector<const Kernels*> tables;
#if CV_TRY_AVX512_CLX
    if (face::detail::canRunKernels(CV_CPU_AVX512_CLX))
        tables.push_back(&opt_AVX512_CLX::kTable);
#endif
#if CV_TRY_AVX512_SKX
    if (face::detail::canRunKernels(CV_CPU_AVX512_SKX))
        tables.push_back(&opt_AVX512_SKX::kTable);
#endif
#if CV_TRY_AVX2
    if (face::detail::canRunKernels(CV_CPU_AVX2))
        tables.push_back(&opt_AVX2::kTable);
#endif
#if CV_TRY_SSE4_1
    if (face::detail::canRunKernels(CV_CPU_SSE4_1))
        tables.push_back(&opt_SSE4_1::kTable);
#endif
#if CV_TRY_NEON_DOTPROD
#ifdef CV_CPU_NEON_DOTPROD
    if (checkHardwareSupport(CV_CPU_NEON_DOTPROD))
#else // OpenCV 4.6 does not know the feature.
    if ((getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0)
#endif
        tables.push_back(&opt_NEON_DOTPROD::kTable);
#endif
    tables.push_back(&cpu_baseline::kTable);
    tables.push_back(nullptr);
    return tables;
}

} // namespace

const Kernels* const* supportedKernels()
{
    static const std::vector<const Kernels*> tables = findSupportedKernels();
    return tables.data();
}

const Kernels& kernels()
{
    return **supportedKernels();
}

} // namespace cv::xface
