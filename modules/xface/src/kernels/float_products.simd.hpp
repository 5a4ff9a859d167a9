// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_FLOAT_PRODUCTS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_FLOAT_PRODUCTS_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

constexpr int kFloatPanelDepth = 128;

template <int Rows, int Vectors>
void multiplyAddTile(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                     Strided<float> c, int depth)
{
    v_float32 sums[Rows][Vectors];
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < Vectors; ++j)
            sums[i][j] = vx_load(c.data + i * c.step + j * kInts);
    for (int k = 0; k < depth; ++k, a.data += aDepthStep, b.data += b.step)
    {
        for (int i = 0; i < Rows; ++i)
        {
            const v_float32 factor = vx_setall_f32(a.data[i * a.step]);
            for (int j = 0; j < Vectors; ++j)
                sums[i][j] = v_add(sums[i][j], v_mul(factor, vx_load(b.data + j * kInts)));
        }
    }
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < Vectors; ++j)
            v_store(c.data + i * c.step + j * kInts, sums[i][j]);
}

template <int Width>
void copyTile(Strided<const float> from, Strided<float> to, int rows, int cols)
{
    for (int i = 0; i < rows; ++i)
    {
        if (cols == Width) // A size that the compiler knows is copied inline.
            std::memcpy(to.data + i * to.step, from.data + i * from.step, sizeof(float) * Width);
        else
            std::memcpy(to.data + i * to.step, from.data + i * from.step, sizeof(float) * cols);
    }
}

/// Multiplies by a panel of b that is up to so many vectors wide, and up to kFloatPanelDepth deep.
template <int TileRows, int Vectors>
void multiplyAddPanel(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                      Strided<float> c, int rows, int depth, int cols)
{
    constexpr int kWidth = Vectors * kInts;
    alignas(kVectorBytes) float packed[kFloatPanelDepth * kWidth];
    alignas(kVectorBytes) float narrow[TileRows * kWidth];
    const bool isNarrow = cols < kWidth;
    if (isNarrow)
    {
        std::memset(packed, 0, sizeof(float) * depth * kWidth);
        std::memset(narrow, 0, sizeof narrow);
    }
    if (isNarrow || (rows > TileRows && b.step != kWidth))
    {
        copyTile<kWidth>(b, {packed, kWidth}, depth, cols);
        b = {packed, kWidth};
    }
    for (int i = 0; i < rows;)
    {
        const int left = rows - i;
        const int tileRows = left >= TileRows ? TileRows : lesser(left, 2);
        const Strided<float> target{c.data + i * c.step, c.step};
        if (isNarrow)
            copyTile<kWidth>({target.data, target.step}, {narrow, kWidth}, tileRows, cols);
        const auto fewRows = left == 1 ? multiplyAddTile<1, Vectors> : multiplyAddTile<2, Vectors>;
        const auto tile = left >= TileRows ? multiplyAddTile<TileRows, Vectors> : fewRows;
        tile({a.data + i * a.step, a.step}, aDepthStep, b, isNarrow ? Strided<float>{narrow, kWidth} : target,
             depth);
        if (isNarrow)
            copyTile<kWidth>({narrow, kWidth}, target, tileRows, cols);
        i += tileRows;
    }
}

inline void multiplyAdd(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                        Strided<float> c, int rows, int depth, int cols)
{
    constexpr int kVectors = kManyRegisters ? 4 : 2;
    for (int k = 0; k < depth; k += kFloatPanelDepth)
    {
        for (int j = 0; j < cols; j += kVectors * kInts)
        {
            const auto panel = cols - j > kInts ? multiplyAddPanel<4, kVectors> : multiplyAddPanel<10, 1>;
            panel({a.data + k * aDepthStep, a.step}, aDepthStep, {b.data + k * b.step + j, b.step},
                  {c.data + j, c.step}, rows, lesser(kFloatPanelDepth, depth - k),
                  lesser(kVectors * kInts, cols - j));
        }
    }
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
