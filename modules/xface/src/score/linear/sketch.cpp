// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "sketch.hpp"

#include "kernels/kernels.hpp"

#include <algorithm>
#include <cmath>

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
    int64 squares = 0;
    for (int i = 0; i < others.rows; ++i)
        squares += int64{length - 2 * differing[i]} * (length - 2 * differing[i]);

    // For small cosines, c = pi / 2 * (1 - 2 * share). Rounding to signs adds the variance (pi^2 / 4 - 1) / length,
    // which is taken out again, since the decision reads the spread of the scores.
    constexpr double kNoiseShare = 1 - 4 / (CV_PI * CV_PI);
    const double noise = kNoiseShare * length * others.rows / static_cast<double>(squares + 1);
    const double gain = CV_PI / 2 / length * std::sqrt(std::max(1 - noise, 0.25));
    for (int i = 0; i < others.rows; ++i)
        cosines[i] = gain * (length - 2 * differing[i]);
}

} // namespace cv::xface
