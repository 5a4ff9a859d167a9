// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "vectors.hpp"

#include "kernels/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace cv::xface {
namespace {

template <typename Value>
void addRows(const Mat& rows, float* sums)
{
    const int length = rows.cols;
    for (int row = 0; row < rows.rows; ++row)
    {
        const auto* values = rows.ptr<Value>(row);
        for (int index = 0; index < length; ++index)
            sums[index] += values[index];
    }
}

} // namespace

Mat transposed(const Mat& matrix)
{
    return matrix.empty() ? Mat() : Mat(matrix.t());
}

void scale(Mat values, double factor)
{
    const auto rounded = static_cast<float>(factor);
    for (int row = 0; row < values.rows; ++row)
    {
        auto* first = values.ptr<float>(row);
        std::transform(first, first + values.cols, first, [rounded](float value) { return value * rounded; });
    }
}

void addScaled(const Mat& values, float factor, Mat& sum)
{
    if (sum.empty())
        sum = Mat::zeros(values.size(), CV_32F);
    const auto* first = values.ptr<float>();
    std::transform(first, first + values.total(), sum.ptr<float>(), sum.ptr<float>(),
                   [factor](float value, float total) { return total + factor * value; });
}

float dot(const float* first, const float* second, int length)
{
    return kernels().dot(first, second, length);
}

float dot(const Mat& first, const Mat& second)
{
    return dot(first.ptr<float>(), second.ptr<float>(), static_cast<int>(first.total()));
}

float squaredDistance(const float* first, const float* second, int length)
{
    return kernels().squaredDistance(first, second, length);
}

float sumOfSquares(const Mat& values)
{
    return dot(values, values);
}

float inverseLength(const Mat& values)
{
    const float square = sumOfSquares(values);
    return square > 1e-6F ? 1 / std::sqrt(square) : 0;
}

Mat meanRow(const Mat& rows)
{
    Mat_<float> mean(1, rows.cols, 0.F);
    (rows.depth() == CV_8S ? addRows<schar> : addRows<float>)(rows, mean[0]);
    // Dividing keeps the mean of equal rows exact, where a reciprocal would not.
    const auto count = static_cast<float>(rows.rows);
    std::transform(mean[0], mean[0] + mean.cols, mean[0], [count](float sum) { return sum / count; });
    return mean;
}

Mat minusRow(const Mat& rows, const Mat& row)
{
    Mat result;
    rows.convertTo(result, CV_32F);
    for (int index = 0; index < result.rows; ++index)
    {
        auto* values = result.ptr<float>(index);
        std::transform(values, values + result.cols, row.ptr<float>(), values, std::minus<>());
    }
    return result;
}

} // namespace cv::xface
