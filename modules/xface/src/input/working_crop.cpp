// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "working_crop.hpp"

#include "kernels/kernels.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>
#include <vector>

namespace cv::xface {
namespace {

/// For each output pixel along one axis, the weights of the input pixels from its start.
struct Blend
{
    int taps = 0;
    std::vector<int> starts;
    std::vector<std::int16_t> weights; // taps for each output pixel
};

/// Averages over a window one output pixel wide, or one input pixel wide if that is more, which interpolates.
/// Positions are in units of 1 / (2 * to) input pixels, so that all of the arithmetic is exact.
Blend makeBlend(int from, int to, int total)
{
    const int64 pixel = 2 * int64{to};
    Blend blend;
    blend.taps = std::min(from, from % to == 0 ? from / to : divUp(from, to) + 1);
    for (int i = 0; i < to; ++i)
    {
        const int64 centre = (2 * int64{i} + 1) * from;
        const int64 low = std::max<int64>(0, centre - std::max(from, to));
        const int64 high = std::min(from * pixel, centre + std::max(from, to));
        const auto shareBefore = [&](int index) {
            return (2 * (std::clamp(index * pixel, low, high) - low) * total + high - low) /
                   (2 * (high - low));
        };
        const int start = std::min(static_cast<int>(low / pixel), from - blend.taps);
        blend.starts.push_back(start);
        for (int k = start; k < start + blend.taps; ++k)
            blend.weights.push_back(static_cast<std::int16_t>(shareBefore(k + 1) - shareBefore(k)));
    }
    return blend;
}

/// Lays a blend out as Kernels::blendColumns takes it.
Blend inPairs(const Blend& blend)
{
    const size_t padded = alignSize(blend.starts.size(), kVectorBytes);
    Blend paired{static_cast<int>(alignSize(blend.taps, 2)), blend.starts, {}};
    paired.starts.resize(padded);
    paired.weights.resize(padded * paired.taps);
    for (size_t x = 0; x < blend.starts.size(); ++x)
        for (int k = 0; k < blend.taps; ++k)
            paired.weights[2 * (k / 2 * padded + x) + k % 2] = blend.weights[x * blend.taps + k];
    return paired;
}

struct Resizer
{
    Size from;
    Size to;
    Blend rows;
    Blend columns;
};

} // namespace

Mat makeWorkingCrop(const Mat& grey, Size size)
{
    constexpr int kColumnTotal = 1 << 14;
    thread_local auto& last = face::detail::newForThread<Resizer>(); // Photos mostly come in one size.
    if (last.from != grey.size() || last.to != size)
        last = {grey.size(), size, makeBlend(grey.rows, size.height, kGreyLevel),
                inPairs(makeBlend(grey.cols, size.width, kColumnTotal))};
    const Blend& rows = last.rows;
    const Blend& columns = last.columns;

    // One spare column for the second half of an odd last pair, whose weight is 0.
    Mat tall(size.height, grey.cols + 1, CV_16S);
    for (int y = 0; y < size.height; ++y)
    {
        kernels().blendRows({grey.ptr(rows.starts[y]), static_cast<std::ptrdiff_t>(grey.step)},
                            &rows.weights[static_cast<size_t>(y) * rows.taps], rows.taps,
                            tall.ptr<std::int16_t>(y), grey.cols);
        tall.at<std::int16_t>(y, grey.cols) = 0;
    }
    // Each row is written in whole vectors, and the next one overwrites the excess.
    Mat crop(size.height + divUp(kVectorBytes, size.width), size.width, CV_16S);
    for (int y = 0; y < size.height; ++y)
        kernels().blendColumns(tall.ptr<std::int16_t>(y), columns.starts.data(), columns.weights.data(),
                               columns.taps / 2, crop.ptr<std::int16_t>(y), size.width);
    return crop.rowRange(0, size.height).clone();
}

} // namespace cv::xface
