// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_FILTERING_SIMD_HPP
#define OPENCV_XFACE_KERNELS_FILTERING_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

constexpr int kRunVectors = 8;
static_assert(kPlaneRun % (kRunVectors * kShorts) == 0);

/// Sums wrap on the way, which is harmless: filters are scaled so that the final sum fits.
CV_ALWAYS_INLINE void sumTaps(const std::int16_t* src, const Tap* taps, int tapCount,
                              v_int16 (&sums)[kRunVectors])
{
    for (v_int16& sum : sums)
        sum = vx_setzero_s16();
    for (const Tap* tap = taps; tap != taps + tapCount; ++tap)
    {
        const v_int16 weight = vx_setall_s16(tap->weight);
        const std::int16_t* input = src + tap->offset;
        for (int v = 0; v < kRunVectors; ++v)
            sums[v] = v_add_wrap(sums[v], mulFraction(vx_load(input + v * kShorts), weight));
    }
}

inline void filter(const std::int16_t* src, const Tap* taps, int tapCount, std::int16_t* dst, int length)
{
    for (int i = 0; i < length; i += kRunVectors * kShorts)
    {
        v_int16 sums[kRunVectors];
        sumTaps(src + i, taps, tapCount, sums);
        for (int v = 0; v < kRunVectors; ++v)
            v_store(dst + i + v * kShorts, sums[v]);
    }
}

/// Writes a plane of codes for each threshold, whose bits say which responses are above it.
template <int Planes>
void hashAt(const std::int16_t* src, const Tap* taps, int tapCount, int filters, const int* thresholds,
            std::uint8_t* const* codes, int length)
{
    constexpr int kCodeVectors = kRunVectors / 2;
    for (int i = 0; i < length; i += kRunVectors * kShorts)
    {
        v_int8 runs[Planes][kCodeVectors];
        for (auto& run : runs)
            for (v_int8& code : run)
                code = vx_setzero_s8();
        for (int f = filters - 1; f >= 0; --f)
        {
            v_int16 sums[kRunVectors];
            sumTaps(src + i, taps + f * tapCount, tapCount, sums);
            // A true comparison is -1, so subtracting it from twice the code appends a bit.
            for (int n = 0; n < Planes * kCodeVectors; ++n)
            {
                const int v = n % kCodeVectors;
                v_int8& code = runs[n / kCodeVectors][v];
                const v_int8 threshold = vx_setall_s8(static_cast<std::int8_t>(thresholds[n / kCodeVectors]));
                code =
                    v_sub_wrap(v_add_wrap(code, code), v_gt(v_pack(sums[2 * v], sums[2 * v + 1]), threshold));
            }
        }
        for (int plane = 0; plane < Planes; ++plane)
            for (int v = 0; v < kCodeVectors; ++v)
                v_store(codes[plane] + i + v * kBytes, v_reinterpret_as_u8(runs[plane][v]));
    }
}

inline void hash(const std::int16_t* src, const Tap* taps, int tapCount, int filters, int margin,
                 std::uint8_t* codes, std::uint8_t* strictCodes, int length)
{
    const int thresholds[] = {-margin - 1, margin};
    std::uint8_t* const planes[] = {codes, strictCodes};
    (strictCodes == nullptr ? hashAt<1> : hashAt<2>)(src, taps, tapCount, filters, thresholds, planes,
                                                     length);
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
