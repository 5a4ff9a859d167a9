// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_HISTOGRAM_SIMD_HPP
#define OPENCV_XFACE_KERNELS_HISTOGRAM_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

/// Neighbouring pixels often share a counter. Taking several maps in turn hides that dependency.
template <int Maps>
void countCodesOf(Strided<const std::uint8_t> codes, std::ptrdiff_t bins, const int* cellStarts, int length,
                  std::uint16_t* cells)
{
    for (int x = 0; x < length; ++x)
    {
        std::uint16_t* cell = cells + cellStarts[x];
        for (int map = 0; map < Maps; ++map)
            ++cell[map * bins + codes.data[map * codes.step + x]];
    }
}

inline void countCodes(Strided<const std::uint8_t> codes, int maps, int bins, const int* cellStarts,
                       int length, std::uint16_t* cells)
{
    constexpr int kTogether = 4;
    int map = 0;
    for (; map + kTogether <= maps; map += kTogether)
        countCodesOf<kTogether>({codes.data + map * codes.step, codes.step}, bins, cellStarts, length,
                                cells + map * bins);
    for (; map < maps; ++map)
        countCodesOf<1>({codes.data + map * codes.step, codes.step}, bins, cellStarts, length,
                        cells + map * bins);
}

inline void addCounts(const std::uint16_t* src, int weight, bool accumulate, std::uint16_t* dst, int length)
{
    const v_uint16 factor = vx_setall_u16(static_cast<std::uint16_t>(weight));
    for (int i = 0; i < length; i += kShorts)
    {
        const v_uint16 term = v_mul_wrap(vx_load(src + i), factor);
        v_store(dst + i, accumulate ? v_add_wrap(term, vx_load(dst + i)) : term);
    }
}

inline void quantizeCounts(const std::uint16_t* counts, float scale, bool root, int cap, std::uint8_t* dst,
                           int length)
{
    const v_float32 factor = vx_setall_f32(scale);
    const v_uint8 highest = vx_setall_u8(static_cast<std::uint8_t>(cap));
    for (int i = 0; i < length; i += kBytes)
    {
        v_int32 levels[4];
        for (int v = 0; v < 4; ++v)
        {
            const v_float32 scaled =
                v_mul(v_cvt_f32(v_reinterpret_as_s32(vx_load_expand(counts + i + v * kInts))), factor);
            levels[v] = v_round(root ? v_sqrt(scaled) : scaled);
        }
        v_store(dst + i,
                v_min(v_pack_u(v_pack(levels[0], levels[1]), v_pack(levels[2], levels[3])), highest));
    }
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
