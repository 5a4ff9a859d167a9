// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "sketch.hpp"

#include "kernels/kernels.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

template <typename Value>
void packSigns(const Value* values, int bytes, std::uint8_t* sketch)
{
    for (int bit = 0; bit < 8; ++bit, values += bytes)
        std::transform(values, values + bytes, sketch, sketch, [](Value value, std::uint8_t bits) {
            return static_cast<std::uint8_t>(2 * bits + (value < 0 ? 1 : 0));
        });
}

} // namespace

int sketchLength(int length)
{
    return static_cast<int>(alignSize(length / 8, kVectorBytes));
}

void makeSketch(const Mat& vector, Mat sketch)
{
    std::fill_n(sketch.ptr(), sketch.cols, 0);
    const auto bytes = static_cast<int>(vector.total() / 8);
    if (vector.depth() == CV_8S)
        packSigns(vector.ptr<schar>(), bytes, sketch.ptr());
    else
        packSigns(vector.ptr<float>(), bytes, sketch.ptr());
}

void estimateCosines(const Mat& sketch, const Mat& others, int length, double* cosines)
{
    AutoBuffer<int, 2048> differing(others.rows);
    kernels().countDifferingBits(sketch.ptr(), {others.ptr(), others.cols}, others.rows, others.cols,
                                 differing.data());
    for (int i = 0; i < others.rows; ++i)
        cosines[i] = CV_PI / 2 * (1 - 2.0 * differing[i] / length);
}

} // namespace cv::xface
