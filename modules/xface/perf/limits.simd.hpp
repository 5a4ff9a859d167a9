// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PERF_LIMITS_SIMD_HPP
#define OPENCV_XFACE_PERF_LIMITS_SIMD_HPP

// Compiled once for each instruction set, like the kernels.

#include "kernels/intrinsics.simd.hpp"
#include "limits.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

constexpr int kRounds = 10000;

/// Keeps the compiler from knowing or dropping a value, at no cost.
template <typename Vector>
void hideValue(Vector& vector)
{
    auto bits = vector.val;
#ifdef __aarch64__
    asm volatile("" : "+w"(bits));
#else
    asm volatile("" : "+v"(bits));
#endif
    vector.val = bits;
}

/// Repeats one step in registers. No step waits for another, so they fill the CPU's pipelines.
template <typename Vector, typename Step>
double repeat(Vector input, int operationsEach, const Step& step)
{
    constexpr int kSteps = 12;
    for (int round = 0; round < kRounds; ++round)
    {
#pragma GCC unroll 12
        for (int i = 0; i < kSteps; ++i)
        {
            hideValue(input);
            Vector output = step(input, input);
            hideValue(output);
        }
    }
    return static_cast<double>(kRounds) * kSteps * operationsEach;
}

inline double fractionProducts()
{
    return repeat(vx_setall_s16(1), kShorts,
                  [](const v_int16& sum, const v_int16& x) { return v_add_wrap(sum, mulFraction(x, x)); });
}

inline double byteProducts()
{
    return repeat(vx_setall_s32(1), kBytes, [](const v_int32& sum, const v_int32& x) {
        return addByteProducts(sum, v_reinterpret_as_u8(x), v_reinterpret_as_s8(x));
    });
}

inline double smallByteProducts()
{
    return repeat(vx_setall_s32(1), 2 * kBytes, [](const v_int32& sum, const v_int32& x) {
        const v_uint8 ones = vx_setall_u8(1);
        const v_int8 right = v_reinterpret_as_s8(x);
        return addSmallByteProducts(sum, {v_reinterpret_as_u8(x), ones}, {right, right});
    });
}

inline double floatProducts()
{
    return repeat(vx_setall_f32(1), kInts,
                  [](const v_float32& sum, const v_float32& x) { return v_add(sum, v_mul(x, x)); });
}

inline double increments()
{
    constexpr int kCounters = 64;
    volatile std::uint32_t counters[kCounters] = {};
    for (int round = 0; round < kRounds; ++round)
    {
#pragma GCC unroll 64
        for (volatile std::uint32_t& counter : counters)
            counter = counter + 1;
    }
    return static_cast<double>(kRounds) * kCounters;
}

inline double bytesRead(const std::uint8_t* data, std::size_t size)
{
    constexpr std::size_t kStreams = 4;
    for (std::size_t i = 0; i < size / kStreams; i += kBytes)
    {
        for (std::size_t stream = 0; stream < kStreams; ++stream)
        {
            v_uint8 bytes = vx_load(data + stream * (size / kStreams) + i);
            hideValue(bytes);
        }
    }
    return static_cast<double>(size);
}

constexpr Limits kLimits = {kInstructionSet, fractionProducts, byteProducts, smallByteProducts,
                            floatProducts,   increments,       bytesRead};
const bool kOffered = offerLimits(&kLimits);

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
