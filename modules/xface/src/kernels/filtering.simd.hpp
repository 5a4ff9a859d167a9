// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_FILTERING_SIMD_HPP
#define OPENCV_XFACE_KERNELS_FILTERING_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

constexpr int kRunVectors = 8;
constexpr int kRunLength = kRunVectors * kShorts;
static_assert(kPlaneRun % kRunLength == 0);

/// Sums wrap on the way, which is harmless: filters are scaled so that the final sum fits.
CV_ALWAYS_INLINE void filterRun(const std::int16_t* src, Taps taps, std::int16_t* dst)
{
    const Tap* tap = taps.first;
    v_int16 sums[kRunVectors];
    for (int v = 0; v < kRunVectors; ++v)
        sums[v] = mulFraction(vx_load(src + tap->offset + v * kShorts), vx_setall_s16(tap->weight));
    while (++tap != taps.first + taps.count)
    {
        const v_int16 weight = vx_setall_s16(tap->weight);
        const std::int16_t* input = src + tap->offset;
        for (int v = 0; v < kRunVectors; ++v)
            sums[v] = v_add_wrap(sums[v], mulFraction(vx_load(input + v * kShorts), weight));
    }
    for (int v = 0; v < kRunVectors; ++v)
        v_store(dst + v * kShorts, sums[v]);
}

inline void filter(const std::int16_t* src, Taps taps, std::int16_t* dst, int length)
{
    for (const std::int16_t* end = src + length; src < end; src += kRunLength, dst += kRunLength)
        filterRun(src, taps, dst);
}

inline int sumCurvature(const std::int16_t* src, std::ptrdiff_t reach, int length)
{
    int sum = 0;
    for (int x = 0; x < length; ++x)
    {
        const int curvature = src[x - reach] + src[x + reach] - 2 * src[x];
        sum += curvature < 0 ? -curvature : curvature;
    }
    return sum;
}

/// Writes a plane of codes for each threshold, whose bits say which responses are above it.
template <int Planes>
void hashAt(const std::int16_t* src, const Taps* filters, int filterCount, const int* thresholds,
            std::uint8_t* const* codes, int length)
{
    constexpr int kCodeVectors = kRunVectors / 2;
    v_int8 limits[Planes];
    for (int plane = 0; plane < Planes; ++plane)
        limits[plane] = vx_setall_s8(static_cast<std::int8_t>(thresholds[plane]));
    for (int i = 0; i < length; i += kRunLength, src += kRunLength)
    {
        // The sums and the codes would not fit into the registers together.
        alignas(kVectorBytes) std::int16_t responses[kMostHashedFilters][kRunLength];
        for (int f = 0; f < filterCount; ++f)
            filterRun(src, filters[f], responses[f]);

        v_int8 runs[Planes][kCodeVectors];
        for (auto& run : runs)
            for (v_int8& code : run)
                code = vx_setzero_s8();
        for (int f = filterCount - 1; f >= 0; --f)
        {
            for (int v = 0; v < kCodeVectors; ++v)
            {
                const std::int16_t* first = responses[f] + v * kBytes;
                const v_int8 response = v_pack(vx_load(first), vx_load(first + kShorts));
                // A true comparison is -1, so subtracting it from twice the code appends a bit.
                for (int plane = 0; plane < Planes; ++plane)
                    runs[plane][v] =
                        v_sub_wrap(v_add_wrap(runs[plane][v], runs[plane][v]), v_gt(response, limits[plane]));
            }
        }
        for (int plane = 0; plane < Planes; ++plane)
            for (int v = 0; v < kCodeVectors; ++v)
                v_store(codes[plane] + i + v * kBytes, v_reinterpret_as_u8(runs[plane][v]));
    }
}

inline void hash(const std::int16_t* src, const Taps* filters, int filterCount, int margin,
                 std::uint8_t* codes, std::uint8_t* strictCodes, int length)
{
    const int thresholds[] = {-margin - 1, margin};
    std::uint8_t* const planes[] = {codes, strictCodes};
    (strictCodes == nullptr ? hashAt<1> : hashAt<2>)(src, filters, filterCount, thresholds, planes, length);
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
