// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_INTRINSICS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_INTRINSICS_SIMD_HPP

// OpenCV's universal intrinsics, and the few instructions that they lack.
//
// The kernel files use no cv::Mat and no std:: templates: the linker could keep a copy of one that was
// compiled for an instruction set that the CPU does not have.

#include "kernels.hpp"

#if defined(__GNUC__) && __GNUC__ == 12 && defined(__AVX512F__)
// GCC 12 warns about its own AVX-512 headers.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#ifdef __OPENCV_BUILD
#include <opencv2/core/hal/intrin.hpp>
#else
#include <opencv2/core/simd_intrinsics.hpp>
#endif

#include <cstring>

#ifndef CV_CPU_OPTIMIZATION_NAMESPACE
#define CV_CPU_OPTIMIZATION_NAMESPACE cpu_baseline
#endif

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

#if CV_AVX_512VNNI
constexpr const char* kInstructionSet = "AVX-512 VNNI";
#elif CV_AVX512_SKX
constexpr const char* kInstructionSet = "AVX-512";
#elif CV_AVX2
constexpr const char* kInstructionSet = "AVX2";
#elif CV_SSE4_1
constexpr const char* kInstructionSet = "SSE4.1";
#elif CV_SSE2
constexpr const char* kInstructionSet = "SSE2";
#elif defined(__ARM_FEATURE_DOTPROD)
constexpr const char* kInstructionSet = "NEON dot product";
#elif CV_NEON
constexpr const char* kInstructionSet = "NEON";
#else
constexpr const char* kInstructionSet = "portable";
#endif

constexpr int kBytes = CV_SIMD_WIDTH;
constexpr int kShorts = kBytes / 2;
constexpr int kInts = kBytes / 4;

/// x86 has 16 vector registers below AVX-512. AVX-512 and 64-bit ARM have 32.
#if CV_AVX512_SKX || defined(__aarch64__) || defined(_M_ARM64)
constexpr bool kManyRegisters = true;
#else
constexpr bool kManyRegisters = false;
#endif

#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 8
// clang-format off
template <typename V> V v_add(const V& a, const V& b) { return a + b; }
template <typename V> V v_mul(const V& a, const V& b) { return a * b; }
template <typename V> V v_xor(const V& a, const V& b) { return a ^ b; }
template <typename V> V v_gt(const V& a, const V& b) { return a > b; }
// clang-format on
#endif

inline int lesser(int a, int b)
{
    return a < b ? a : b;
}

/// (a * b + 16384) >> 15, where b is not -32768.
inline v_int16 mulFraction(const v_int16& a, const v_int16& b)
{
#if CV_AVX512_SKX
    return v_int16(_mm512_mulhrs_epi16(a.val, b.val));
#elif CV_AVX2
    return v_int16(_mm256_mulhrs_epi16(a.val, b.val));
#elif CV_SSSE3
    return v_int16(_mm_mulhrs_epi16(a.val, b.val));
#elif CV_NEON
    return v_int16(vqrdmulhq_s16(a.val, b.val));
#else
    v_int32 low;
    v_int32 high;
    v_mul_expand(a, b, low, high);
    return v_rshr_pack<15>(low, high);
#endif
}

#if CV_SSSE3
/// Each lane is the sum of the products of its two bytes of a and b.
inline v_int16 mulBytePairs(const v_uint8& a, const v_int8& b)
{
#if CV_AVX512_SKX
    return v_int16(_mm512_maddubs_epi16(a.val, b.val));
#elif CV_AVX2
    return v_int16(_mm256_maddubs_epi16(a.val, b.val));
#else
    return v_int16(_mm_maddubs_epi16(a.val, b.val));
#endif
}
#endif

/// Adds to each lane of sum the products of its four bytes of a and b, where a is at most 127.
inline v_int32 addByteProducts(const v_int32& sum, const v_uint8& a, const v_int8& b)
{
#if CV_AVX_512VNNI
    return v_int32(_mm512_dpbusd_epi32(sum.val, a.val, b.val));
#elif CV_SSSE3
    return v_dotprod(mulBytePairs(a, b), vx_setall_s16(1), sum);
#elif defined(__ARM_FEATURE_DOTPROD)
    return v_int32(vdotq_s32(sum.val, vreinterpretq_s8_u8(a.val), b.val));
#elif CV_NEON && defined(__aarch64__)
    const int8x16_t left = vreinterpretq_s8_u8(a.val);
    const int16x8_t pairs =
        vpaddq_s16(vmull_s8(vget_low_s8(left), vget_low_s8(b.val)), vmull_high_s8(left, b.val));
    return v_int32(vpadalq_s16(sum.val, pairs));
#else
    return v_dotprod_expand(v_reinterpret_as_s8(a), b, sum);
#endif
}

/// The same for two pairs of vectors, where b is at most kSmallByte from 0. Their products are widened together.
inline v_int32 addSmallByteProducts(const v_int32& sum, const v_uint8 (&a)[2], const v_int8 (&b)[2])
{
#if CV_SSSE3 && !CV_AVX_512VNNI
    return v_dotprod(v_add_wrap(mulBytePairs(a[0], b[0]), mulBytePairs(a[1], b[1])), vx_setall_s16(1), sum);
#else
    return addByteProducts(addByteProducts(sum, a[0], b[0]), a[1], b[1]);
#endif
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
