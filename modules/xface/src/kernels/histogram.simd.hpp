// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_HISTOGRAM_SIMD_HPP
#define OPENCV_XFACE_KERNELS_HISTOGRAM_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

/// Neighbouring pixels often share a counter. Taking several maps in turn hides that dependency.
/// Counters have 32 bits because processors forward those from a store to a load faster than 16.
template <int Bins, int Together>
void countMaps(Strided<const std::uint8_t> codes, int maps, const int* cellStarts, int length,
               std::uint32_t* cells)
{
    using Histogram = std::uint32_t[Bins];
    for (; maps >= Together; maps -= Together, codes.data += Together * codes.step, cells += Together * Bins)
    {
        for (int x = 0; x < length; ++x)
        {
            auto* histograms = reinterpret_cast<Histogram*>(cells + cellStarts[x]);
            for (int map = 0; map < Together; ++map)
                ++histograms[map][codes.data[map * codes.step + x]];
        }
    }
    if constexpr (Together > 1)
        countMaps<Bins, Together / 2>(codes, maps, cellStarts, length, cells);
}

/// With the bins known to the compiler, a count is one load and one increment.
template <int Bins = 1 << kMostHashedFilters>
void countCodes(Strided<const std::uint8_t> codes, int maps, int bins, const int* cellStarts, int length,
                std::uint32_t* cells)
{
    if (bins == Bins)
        countMaps<Bins, 8>(codes, maps, cellStarts, length, cells);
    else if constexpr (Bins > 2)
        countCodes<Bins / 2>(codes, maps, bins, cellStarts, length, cells);
}

inline void drainCounts(std::uint32_t* cells, std::uint16_t* dst, int length)
{
    for (int i = 0; i < length; i += kShorts)
    {
        v_store(dst + i, v_pack_u(v_reinterpret_as_s32(vx_load(cells + i)),
                                  v_reinterpret_as_s32(vx_load(cells + i + kInts))));
        v_store(cells + i, vx_setzero_u32());
        v_store(cells + i + kInts, vx_setzero_u32());
    }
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
