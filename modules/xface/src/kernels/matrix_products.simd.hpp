// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_MATRIX_PRODUCTS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_MATRIX_PRODUCTS_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

constexpr int kPanelDepth = 128;

// An element is a float, or an int that holds two 16-bit numbers.

inline v_float32 broadcast(const float* element)
{
    return vx_setall_f32(*element);
}

inline v_int16 broadcast(const int* element)
{
    int pair = 0;
    std::memcpy(&pair, element, sizeof pair);
    return v_reinterpret_as_s16(vx_setall_s32(pair));
}

inline v_float32 addProducts(const v_float32& sum, const v_float32& a, const v_float32& b)
{
    return v_add(sum, v_mul(a, b));
}

inline v_int32 addProducts(const v_int32& sum, const v_int16& a, const v_int32& b)
{
    return v_dotprod(a, v_reinterpret_as_s16(b), sum);
}

template <typename T, int Rows, int Vectors>
void multiplyAddTile(Strided<const T> a, std::ptrdiff_t aDepthStep, Strided<const T> b, Strided<T> c,
                     int depth)
{
    decltype(vx_load(c.data)) sums[Rows][Vectors];
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < Vectors; ++j)
            sums[i][j] = vx_load(c.data + i * c.step + j * kInts);
    for (int k = 0; k < depth; ++k, a.data += aDepthStep, b.data += b.step)
    {
        for (int i = 0; i < Rows; ++i)
        {
            const auto factor = broadcast(a.data + i * a.step);
            for (int j = 0; j < Vectors; ++j)
                sums[i][j] = addProducts(sums[i][j], factor, vx_load(b.data + j * kInts));
        }
    }
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < Vectors; ++j)
            v_store(c.data + i * c.step + j * kInts, sums[i][j]);
}

template <typename T, int Width>
void copyTile(Strided<const T> from, Strided<T> to, int rows, int cols)
{
    for (int i = 0; i < rows; ++i)
    {
        if (cols == Width) // A size that the compiler knows is copied inline.
            std::memcpy(to.data + i * to.step, from.data + i * from.step, sizeof(T) * Width);
        else
            std::memcpy(to.data + i * to.step, from.data + i * from.step, sizeof(T) * cols);
    }
}

/// Multiplies by a panel of b that is up to so many vectors wide, and up to kPanelDepth deep.
template <typename T, int TileRows, int Vectors>
void multiplyAddPanel(Strided<const T> a, std::ptrdiff_t aDepthStep, Strided<const T> b, Strided<T> c,
                      int rows, int depth, int cols)
{
    constexpr int kWidth = Vectors * kInts;
    alignas(kVectorBytes) T packed[kPanelDepth * kWidth];
    alignas(kVectorBytes) T narrow[TileRows * kWidth];
    const bool isNarrow = cols < kWidth;
    if (isNarrow)
    {
        std::memset(packed, 0, sizeof(T) * depth * kWidth);
        std::memset(narrow, 0, sizeof narrow);
    }
    if (isNarrow || (rows > TileRows && b.step != kWidth))
    {
        copyTile<T, kWidth>(b, {packed, kWidth}, depth, cols);
        b = {packed, kWidth};
    }
    for (int i = 0; i < rows;)
    {
        const int left = rows - i;
        const int tileRows = left >= TileRows ? TileRows : lesser(left, 2);
        const Strided<T> target{c.data + i * c.step, c.step};
        if (isNarrow)
            copyTile<T, kWidth>({target.data, target.step}, {narrow, kWidth}, tileRows, cols);
        const auto fewRows = left == 1 ? multiplyAddTile<T, 1, Vectors> : multiplyAddTile<T, 2, Vectors>;
        const auto tile = left >= TileRows ? multiplyAddTile<T, TileRows, Vectors> : fewRows;
        tile({a.data + i * a.step, a.step}, aDepthStep, b, isNarrow ? Strided<T>{narrow, kWidth} : target,
             depth);
        if (isNarrow)
            copyTile<T, kWidth>({narrow, kWidth}, target, tileRows, cols);
        i += tileRows;
    }
}

template <typename T>
void multiplyAdd(Strided<const T> a, std::ptrdiff_t aDepthStep, Strided<const T> b, Strided<T> c, int rows,
                 int depth, int cols)
{
    // One row uses each element of b once, so it reads them in long runs.
    constexpr int kRowVectors = 8;
    constexpr int kRowRun = kRowVectors * kInts;
    for (; rows == 1 && cols >= kRowRun; cols -= kRowRun, b.data += kRowRun, c.data += kRowRun)
        multiplyAddTile<T, 1, kRowVectors>(a, aDepthStep, b, c, depth);

    constexpr int kVectors = kManyRegisters ? 4 : 2;
    for (int k = 0; k < depth; k += kPanelDepth)
    {
        for (int j = 0; j < cols; j += kVectors * kInts)
        {
            const auto panel =
                cols - j > kInts ? multiplyAddPanel<T, 4, kVectors> : multiplyAddPanel<T, 10, 1>;
            panel({a.data + k * aDepthStep, a.step}, aDepthStep, {b.data + k * b.step + j, b.step},
                  {c.data + j, c.step}, rows, lesser(kPanelDepth, depth - k),
                  lesser(kVectors * kInts, cols - j));
        }
    }
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
