// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_RESIZE_SIMD_HPP
#define OPENCV_XFACE_KERNELS_RESIZE_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

inline void blendRows(Strided<const std::uint8_t> src, const std::int16_t* weights, int count,
                      std::int16_t* dst, int length)
{
    if (length < kShorts)
    {
        for (int x = 0; x < length; ++x)
        {
            int sum = 0;
            for (int k = 0; k < count; ++k)
                sum += src.data[k * src.step + x] * weights[k];
            dst[x] = static_cast<std::int16_t>(sum);
        }
        return;
    }
    for (int start = 0; start < length; start += kShorts)
    {
        const int x = lesser(start, length - kShorts); // The last vector overlaps, to stay inside the image.
        v_int16 sum = vx_setzero_s16();
        for (int k = 0; k < count; ++k)
        {
            const v_int16 pixels = v_reinterpret_as_s16(vx_load_expand(src.data + k * src.step + x));
            sum = v_add_wrap(sum, v_mul_wrap(pixels, vx_setall_s16(weights[k])));
        }
        v_store(dst + x, sum);
    }
}

inline void blendColumns(const std::int16_t* src, const int* starts, const std::int16_t* weights, int pairs,
                         std::int16_t* dst, int length)
{
    const int padded = (length + kVectorBytes - 1) / kVectorBytes * kVectorBytes;
    for (int x = 0; x < length; x += kInts)
    {
        v_int32 sum = vx_setzero_s32();
        for (int p = 0; p < pairs; ++p)
            sum = v_dotprod(vx_lut_pairs(src + 2 * p, starts + x), vx_load(weights + 2 * (p * padded + x)),
                            sum);
        v_rshr_pack_store<14>(dst + x, sum);
    }
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
