// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_BYTE_PRODUCTS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_BYTE_PRODUCTS_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

/// The lanes of lanes[j][i] sum to row i of a . row j of b.
template <bool Small, int ARows, int BRows>
void dotProductTile(Strided<const std::uint8_t> a, Strided<const std::int8_t> b, int depth,
                    int (*lanes)[ARows][kInts])
{
    constexpr bool kInPairs = Small && 2 * kBytes <= kVectorBytes;
    v_int32 sums[ARows][BRows];
    for (auto& row : sums)
        for (v_int32& sum : row)
            sum = vx_setzero_s32();
    for (int k = 0; k < depth; k += (kInPairs ? 2 : 1) * kBytes)
    {
        for (int i = 0; i < ARows; ++i)
        {
            const std::uint8_t* left = a.data + i * a.step + k;
            for (int j = 0; j < BRows; ++j)
            {
                const std::int8_t* right = b.data + j * b.step + k;
                if constexpr (kInPairs)
                    sums[i][j] = addSmallByteProducts(sums[i][j], {vx_load(left), vx_load(left + kBytes)},
                                                      {vx_load(right), vx_load(right + kBytes)});
                else
                    sums[i][j] = addByteProducts(sums[i][j], vx_load(left), vx_load(right));
            }
        }
    }
    for (int j = 0; j < BRows; ++j)
        for (int i = 0; i < ARows; ++i)
            v_store(lanes[j][i], sums[i][j]);
}

template <bool Small, int ARows, int BRows>
void addDotProductStrip(Strided<const std::uint8_t> a, Strided<const std::int8_t> b, int bRows, int depth,
                        Strided<int> c)
{
    for (int j = 0; j < bRows;)
    {
        // Reduced straight from their registers, the sums would each cost GCC a copy in every round.
        alignas(kVectorBytes) int lanes[BRows][ARows][kInts];
        const int count = j + BRows <= bRows ? BRows : 1;
        const auto tile =
            count == BRows ? dotProductTile<Small, ARows, BRows> : dotProductTile<Small, ARows, 1>;
        tile(a, {b.data + j * b.step, b.step}, depth, lanes);
        for (int n = 0; n < count; ++n, ++j)
            for (int i = 0; i < ARows; ++i)
                c.data[i * c.step + j] += v_reduce_sum(vx_load(lanes[n][i]));
    }
}

template <bool Small>
void addDotProducts(Strided<const std::uint8_t> a, int aRows, Strided<const std::int8_t> b, int bRows,
                    int depth, Strided<int> c)
{
    constexpr int kTile = 4;
    int i = 0;
    for (; i + kTile <= aRows; i += kTile)
        addDotProductStrip<Small, kTile, kManyRegisters ? 4 : 2>({a.data + i * a.step, a.step}, b, bRows,
                                                                 depth, {c.data + i * c.step, c.step});
    for (; i < aRows; ++i)
        addDotProductStrip<Small, 1, kTile>({a.data + i * a.step, a.step}, b, bRows, depth,
                                            {c.data + i * c.step, c.step});
}

/// Rewrites each four rows of one vector's width as four vectors, with a column in each 32-bit lane.
inline void interleaveRows(Strided<const std::uint8_t> src, int rows, std::uint8_t* dst)
{
    for (int k = 0; k < rows; k += 4, src.data += 4 * src.step)
    {
        v_uint8 upper[2];
        v_uint8 lower[2];
        v_zip(vx_load(src.data), vx_load(src.data + src.step), upper[0], upper[1]);
        v_zip(vx_load(src.data + 2 * src.step), vx_load(src.data + 3 * src.step), lower[0], lower[1]);
        for (int half = 0; half < 2; ++half, dst += 2 * kBytes)
        {
            v_uint16 first;
            v_uint16 second;
            v_zip(v_reinterpret_as_u16(upper[half]), v_reinterpret_as_u16(lower[half]), first, second);
            v_store(dst, v_reinterpret_as_u8(first));
            v_store(dst + kBytes, v_reinterpret_as_u8(second));
        }
    }
}

template <int Rows>
void combineRowsTile(Strided<const std::int8_t> a, const std::uint8_t* interleaved, Strided<int> c, int depth)
{
    v_int32 sums[Rows][4];
    for (auto& row : sums)
        for (v_int32& sum : row)
            sum = vx_setzero_s32();
    for (int k = 0; k < depth; k += 4, interleaved += 4 * kBytes)
    {
        for (int i = 0; i < Rows; ++i)
        {
            int four = 0;
            std::memcpy(&four, a.data + i * a.step + k, sizeof four);
            const v_int8 factors = v_reinterpret_as_s8(vx_setall_s32(four));
            for (int j = 0; j < 4; ++j)
                sums[i][j] = addByteProducts(sums[i][j], vx_load(interleaved + j * kBytes), factors);
        }
    }
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < 4; ++j)
            v_store(c.data + i * c.step + j * kInts, sums[i][j]);
}

inline void combineRows(Strided<const std::int8_t> a, Strided<const std::uint8_t> b, Strided<int> c, int rows,
                        int depth, std::uint8_t* scratch)
{
    constexpr int kTile = kManyRegisters ? 4 : 2;
    for (int j = 0; j < kVectorBytes; j += kBytes)
    {
        interleaveRows({b.data + j, b.step}, depth, scratch);
        int i = 0;
        for (; i + kTile <= rows; i += kTile)
            combineRowsTile<kTile>({a.data + i * a.step, a.step}, scratch, {c.data + i * c.step + j, c.step},
                                   depth);
        for (; i < rows; ++i)
            combineRowsTile<1>({a.data + i * a.step, a.step}, scratch, {c.data + i * c.step + j, c.step},
                               depth);
    }
}

inline void countDifferingBits(const std::uint8_t* a, Strided<const std::uint8_t> b, int bRows, int length,
                               int* counts)
{
    constexpr int kRun =
        15 * kBytes; // A byte's count then stays within the 127 that addByteProducts() takes.
    for (int j = 0; j < bRows; ++j, b.data += b.step)
    {
        v_int32 total = vx_setzero_s32();
        for (int start = 0; start < length; start += kRun)
        {
            v_uint8 sums = vx_setzero_u8();
            for (int k = start; k < lesser(start + kRun, length); k += kBytes)
                sums = v_add_wrap(sums, v_popcount(v_xor(vx_load(a + k), vx_load(b.data + k))));
            total = addByteProducts(total, sums, vx_setall_s8(1));
        }
        counts[j] = v_reduce_sum(total);
    }
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
