// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "byte_matrix.hpp"

#include "kernels/kernels.hpp"
#include "vectors.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

namespace cv::xface {

ByteMatrix::ByteMatrix(const Mat& bytes) : pairs_(divUp(bytes.rows, 2), bytes.cols, CV_16SC2, Scalar())
{
    const Mat_<short> wide = bytes;
    for (int row = 0; row < bytes.rows; ++row)
        for (int column = 0; column < bytes.cols; ++column)
            pairs_.at<Vec2s>(row / 2, column)[row % 2] = wide(row, column);
}

void ByteMatrix::addProduct(const Mat& a, Mat c) const
{
    CV_Assert(a.type() == CV_32F && divUp(a.cols, 2) == pairs_.rows);
    CV_Assert(c.type() == CV_32F && c.size() == Size(pairs_.cols, a.rows));
    constexpr float kLeastEnergy = 1e-24F;
    float energy = kLeastEnergy;
    for (int i = 0; i < a.rows; ++i)
        energy = std::max(energy, dot(a.ptr<float>(i), a.ptr<float>(i), a.cols));
    // No product with a row of this length overflows, even after rounding.
    const double longest = std::min<double>(SHRT_MAX, INT_MAX / (256 * std::sqrt(a.cols)));
    // A power of two keeps whole numbers exact.
    const auto step = static_cast<float>(std::exp2(-std::logb(longest / std::sqrt(energy))));
    Mat rounded = Mat::zeros(a.rows, 2 * pairs_.rows, CV_16S);
    a.convertTo(rounded.colRange(0, a.cols), CV_16S, 1 / step);

    Mat sums = Mat::zeros(c.size(), CV_32S);
    kernels().multiplyAddPairs({rounded.ptr<int>(), pairs_.rows}, 1, {pairs_.ptr<int>(), pairs_.cols},
                               {sums.ptr<int>(), sums.cols}, a.rows, pairs_.rows, pairs_.cols);
    for (int i = 0; i < c.rows; ++i)
        std::transform(sums.ptr<int>(i), sums.ptr<int>(i) + c.cols, c.ptr<float>(i), c.ptr<float>(i),
                       [step](int sum, float value) { return value + step * static_cast<float>(sum); });
}

} // namespace cv::xface
