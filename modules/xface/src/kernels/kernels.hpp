// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_KERNELS_KERNELS_HPP
#define OPENCV_XFACE_KERNELS_KERNELS_HPP

#include <cstddef>
#include <cstdint>

namespace cv::xface {

/// Rows of values that lie step elements apart.
template <typename T>
struct Strided
{
    T* data;
    std::ptrdiff_t step;
};

/// One term of a filter: the input this far from the output's index, times weight / 32768, rounded.
struct Tap
{
    int offset;
    std::int16_t weight;
};

/// The terms of one filter, of which there is at least one.
struct Taps
{
    const Tap* first;
    int count;
};

/// A code is a byte, with a bit for each filter.
constexpr int kMostHashedFilters = 8;

/// Planes of pixels are filtered in runs of this many, so their lengths are multiples of it.
constexpr int kPlaneRun = 256;

/// The widest vector in bytes. A kernel marked "Padded" works in whole vectors, so its arrays must reach the
/// next multiple of this many elements.
constexpr int kVectorBytes = 64;

/// Four products of such a number and one up to 127 fit into 16 bits.
constexpr int kSmallByte = 64;

/// The inner loops, compiled once for each instruction set. Every set gives the same bits: the arithmetic
/// is either integer, or floating-point in one fixed order and without fused multiply-add.
struct Kernels
{
    const char* instructionSet;

    float (*dot)(const float* first, const float* second, int length);

    /// Writes first . second, first . first and second . second, in about the time of one.
    void (*dotAndSquares)(const float* first, const float* second, int length, float* totals);

    float (*squaredDistance)(const float* first, const float* second, int length);

    /// c += a * b, for rows x depth times depth x cols. Element (i, k) of a is at i * step + k * aDepthStep.
    void (*multiplyAdd)(Strided<const float> a, std::ptrdiff_t aDepthStep, Strided<const float> b,
                        Strided<float> c, int rows, int depth, int cols);

    /// The same where each element of a and b is a pair of 16-bit numbers, and two pairs give their dot product.
    void (*multiplyAddPairs)(Strided<const int> a, std::ptrdiff_t aDepthStep, Strided<const int> b,
                             Strided<int> c, int rows, int depth, int cols);

    /// c(i, j) += row i of a . row j of b. Values of a are at most 127, and depth at most 131,072. Padded.
    void (*addDotProducts)(Strided<const std::uint8_t> a, int aRows, Strided<const std::int8_t> b, int bRows,
                           int depth, Strided<int> c);

    /// The same, and faster, for values of b from -kSmallByte to kSmallByte.
    void (*addSmallDotProducts)(Strided<const std::uint8_t> a, int aRows, Strided<const std::int8_t> b,
                                int bRows, int depth, Strided<int> c);

    /// c = a * b, for rows x depth times depth x kVectorBytes, with depth a multiple of 4 and values of b at
    /// most 127. The scratch holds depth * kVectorBytes bytes.
    void (*combineRows)(Strided<const std::int8_t> a, Strided<const std::uint8_t> b, Strided<int> c, int rows,
                        int depth, std::uint8_t* scratch);

    /// counts[j] = the number of bits in which a differs from row j of b. Padded.
    void (*countDifferingBits)(const std::uint8_t* a, Strided<const std::uint8_t> b, int bRows, int length,
                               int* counts);

    /// The sum of |src[x - reach] + src[x + reach] - 2 src[x]| along a row.
    int (*sumCurvature)(const std::int16_t* src, std::ptrdiff_t reach, int length);

    /// dst = the sum of count rows of src, each times its weight. The weights sum to at most 128.
    void (*blendRows)(Strided<const std::uint8_t> src, const std::int16_t* weights, int count,
                      std::int16_t* dst, int length);

    /// dst[x] = the weighted sum, over 2^14, of the 2 * pairs values from src[starts[x]]. The weights of pair
    /// p for output x are at weights[2 * (p * padded length + x)]. Padded.
    void (*blendColumns)(const std::int16_t* src, const int* starts, const std::int16_t* weights, int pairs,
                         std::int16_t* dst, int length);

    /// dst[i] = the sum of the taps around src[i].
    void (*filter)(const std::int16_t* src, Taps taps, std::int16_t* dst, int length);

    /// Bit f of codes[i] says whether filter f gives at least -margin at src[i].
    /// That of strictCodes[i], unless it is null, says whether it gives more than +margin.
    void (*hash)(const std::int16_t* src, const Taps* filters, int filterCount, int margin,
                 std::uint8_t* codes, std::uint8_t* strictCodes, int length);

    /// Adds 1 to cells[cellStarts[x] + map * bins + code] for the code of each map (row of codes) at each x.
    /// The bins are a power of two.
    void (*countCodes)(Strided<const std::uint8_t> codes, int maps, int bins, const int* cellStarts,
                       int length, std::uint32_t* cells);

    /// Moves counts of up to 65,535 from cells to dst, and leaves zeros. Padded.
    void (*drainCounts)(std::uint32_t* cells, std::uint16_t* dst, int length);

    /// dst = src * weight, plus dst if accumulate is set. Padded.
    void (*addCounts)(const std::uint16_t* src, int weight, bool accumulate, std::uint16_t* dst, int length);

    /// dst = counts * scale, or the square root of that, rounded and capped. Padded.
    void (*quantizeCounts)(const std::uint16_t* counts, float scale, bool root, int cap, std::uint8_t* dst,
                           int length);
};

/// The tables that this CPU can run, best first, up to a null pointer. OPENCV_CPU_DISABLE is honoured.
const Kernels* const* supportedKernels();

const Kernels& kernels();

} // namespace cv::xface

#endif
