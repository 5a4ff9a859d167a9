// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_FLOAT_SUMS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_FLOAT_SUMS_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

/// Writes the sum of each term from 0 to length - 1, in a fixed order that compilers can turn into SIMD code.
template <typename... Terms>
void sumTerms(int length, float* totals, const Terms&... terms)
{
    constexpr int kLanes = 16;
    float sums[sizeof...(Terms)][kLanes] = {};
    float rests[sizeof...(Terms)] = {};
    int index = 0;
    for (; index + kLanes <= length; index += kLanes)
    {
        for (int lane = 0; lane < kLanes; ++lane)
        {
            int n = 0;
            ((sums[n++][lane] += terms(index + lane)), ...);
        }
    }
    for (; index < length; ++index)
    {
        int n = 0;
        ((rests[n++] += terms(index)), ...);
    }
    for (std::size_t n = 0; n < sizeof...(Terms); ++n)
    {
        for (const float sum : sums[n])
            rests[n] += sum;
        totals[n] = rests[n];
    }
}

inline auto productOf(const float* first, const float* second)
{
    return [=](int index) { return first[index] * second[index]; };
}

inline float dot(const float* first, const float* second, int length)
{
    float total = 0;
    sumTerms(length, &total, productOf(first, second));
    return total;
}

inline void dotAndSquares(const float* first, const float* second, int length, float* totals)
{
    sumTerms(length, totals, productOf(first, second), productOf(first, first), productOf(second, second));
}

inline float squaredDistance(const float* first, const float* second, int length)
{
    float total = 0;
    sumTerms(length, &total, [=](int index) {
        const float difference = first[index] - second[index];
        return difference * difference;
    });
    return total;
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
