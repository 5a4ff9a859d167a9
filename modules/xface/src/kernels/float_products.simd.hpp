// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_FLOAT_PRODUCTS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_FLOAT_PRODUCTS_SIMD_HPP

#include "intrinsics.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

constexpr int kFloatTileRows = 4;
constexpr int kFloatTileVectors = kManyRegisters ? 4 : 2;
constexpr int kFloatTileCols = kFloatTileVectors * kInts;
constexpr int kFloatPanelDepth = 128;

template <int Rows>
void multiplyAddTile(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                     Strided<float> c, int depth)
{
    v_float32 sums[Rows][kFloatTileVectors];
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < kFloatTileVectors; ++j)
            sums[i][j] = vx_load(c.data + i * c.step + j * kInts);
    for (int k = 0; k < depth; ++k, a.data += aDepthStep, b.data += b.step)
    {
        for (int i = 0; i < Rows; ++i)
        {
            const v_float32 factor = vx_setall_f32(a.data[i * a.step]);
            for (int j = 0; j < kFloatTileVectors; ++j)
                sums[i][j] = v_add(sums[i][j], v_mul(factor, vx_load(b.data + j * kInts)));
        }
    }
    for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < kFloatTileVectors; ++j)
            v_store(c.data + i * c.step + j * kInts, sums[i][j]);
}

inline void copyTile(Strided<const float> from, Strided<float> to, int rows, int cols)
{
    for (int i = 0; i < rows; ++i)
    {
        if (cols == kFloatTileCols) // A size that the compiler knows is copied inline.
            std::memcpy(to.data + i * to.step, from.data + i * from.step, sizeof(float) * kFloatTileCols);
        else
            std::memcpy(to.data + i * to.step, from.data + i * from.step, sizeof(float) * cols);
    }
}

/// Multiplies by a panel b of kFloatTileCols columns, of which c has the first cols.
inline void multiplyAddPanel(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                             Strided<float> c, int rows, int depth, int cols)
{
    alignas(kVectorBytes) float narrow[kFloatTileRows * kFloatTileCols];
    const bool isNarrow = cols < kFloatTileCols;
    for (int i = 0; i < rows;)
    {
        const int tileRows = rows - i >= kFloatTileRows ? kFloatTileRows : 1;
        const Strided<float> target{c.data + i * c.step, c.step};
        if (isNarrow)
        {
            std::memset(narrow, 0, sizeof(float) * tileRows * kFloatTileCols);
            copyTile({target.data, target.step}, {narrow, kFloatTileCols}, tileRows, cols);
        }
        const auto tile = tileRows == 1 ? multiplyAddTile<1> : multiplyAddTile<kFloatTileRows>;
        tile({a.data + i * a.step, a.step}, aDepthStep, b,
             isNarrow ? Strided<float>{narrow, kFloatTileCols} : target, depth);
        if (isNarrow)
            copyTile({narrow, kFloatTileCols}, target, tileRows, cols);
        i += tileRows;
    }
}

inline void multiplyAdd(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                        Strided<float> c, int rows, int depth, int cols)
{
    alignas(kVectorBytes) float packed[kFloatPanelDepth * kFloatTileCols];
    for (int k = 0; k < depth; k += kFloatPanelDepth)
    {
        const int panelDepth = lesser(kFloatPanelDepth, depth - k);
        for (int j = 0; j < cols; j += kFloatTileCols)
        {
            const int panelCols = lesser(kFloatTileCols, cols - j);
            Strided<const float> panel{b.data + k * b.step + j, b.step};
            if (panelCols < kFloatTileCols)
                std::memset(packed, 0, sizeof(float) * panelDepth * kFloatTileCols);
            if (panelCols < kFloatTileCols || rows > kFloatTileRows)
            {
                copyTile(panel, {packed, kFloatTileCols}, panelDepth, panelCols);
                panel = {packed, kFloatTileCols};
            }
            multiplyAddPanel({a.data + k * aDepthStep, a.step}, aDepthStep, panel, {c.data + j, c.step}, rows,
                             panelDepth, panelCols);
        }
    }
}

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
