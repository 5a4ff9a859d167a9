// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_KERNELS_SIMD_HPP
#define OPENCV_XFACE_KERNELS_KERNELS_SIMD_HPP

// The table of one instruction set. The build compiles this file once for each.

#include "byte_products.simd.hpp"
#include "filtering.simd.hpp"
#include "float_sums.simd.hpp"
#include "histogram.simd.hpp"
#include "matrix_products.simd.hpp"
#include "resize.simd.hpp"

namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE {

extern const Kernels kTable;
// NOLINTNEXTLINE(misc-definitions-in-headers): each file that includes this has a namespace of its own.
const Kernels kTable = {kInstructionSet,
                        dot,
                        dotAndSquares,
                        squaredDistance,
                        multiplyAdd<float>,
                        multiplyAdd<int>,
                        addDotProducts<false>,
                        addDotProducts<true>,
                        combineRows,
                        countDifferingBits,
                        sumCurvature,
                        blendRows,
                        blendColumns,
                        filter,
                        hash,
                        countCodes<>,
                        drainCounts,
                        addCounts,
                        quantizeCounts};

} // namespace cv::xface::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
