// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "byte_products.hpp"

#include "common/parallel.hpp"
#include "common/scratch.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>

namespace cv::xface {
namespace {

template <typename T>
Strided<const T> rowsFrom(const Mat& matrix, int row, int column)
{
    return {matrix.ptr<T>(row) + column, static_cast<std::ptrdiff_t>(matrix.step1())};
}

void dotProductsBy(decltype(Kernels::addDotProducts) kernel, const Mat& a, const Mat& b, Mat& products)
{
    // A few rows of a stay in the first-level cache, and a tile's rows of b in the second. One row has
    // nothing to reuse, and streams through b.
    constexpr int kTile = 64;
    const int depthStep = a.rows == 1 ? 1 << 17 : 1 << 12;
    for (int i = 0; i < a.rows; ++i)
        std::fill_n(products.ptr<double>(i), b.rows, 0.0);
    int sums[kTile * kTile];
    for (int left = 0; left < b.rows; left += kTile)
    {
        const int cols = std::min(kTile, b.rows - left);
        for (int k = 0; k < a.cols; k += depthStep)
        {
            for (int top = 0; top < a.rows; top += kTile)
            {
                const int rows = std::min(kTile, a.rows - top);
                std::fill_n(sums, rows * cols, 0);
                kernel(rowsFrom<std::uint8_t>(a, top, k), rows, rowsFrom<std::int8_t>(b, left, k), cols,
                       std::min(depthStep, a.cols - k), {sums, cols});
                for (int i = 0; i < rows; ++i)
                    for (int j = 0; j < cols; ++j)
                        products.at<double>(top + i, left + j) += sums[i * cols + j];
            }
        }
    }
}

} // namespace

void dotProducts(const Mat& a, const Mat& b, Mat& products)
{
    dotProductsBy(kernels().addDotProducts, a, b, products);
}

void centredDotProducts(const Mat& a, const Mat& b, Mat& products)
{
    thread_local auto& memory = face::detail::newForThread<Scratch<std::int8_t>>();
    Mat centred(b.size(), CV_8S, memory.get(b.total()));
    for (int row = 0; row < b.rows; ++row)
        std::transform(b.ptr(row), b.ptr(row) + b.cols, centred.ptr<std::int8_t>(row),
                       [](std::uint8_t value) { return static_cast<std::int8_t>(value - kMiddleValue); });
    dotProductsBy(kernels().addSmallDotProducts, a, centred, products);
}

Mat combineRows(const Mat& factors, const Mat& rows)
{
    Mat bytes;
    factors.convertTo(bytes, CV_8S);
    Mat sums(factors.rows, rows.cols, CV_32S);
    forEachIndex(rows.cols / kVectorBytes, [&](int strip) {
        thread_local auto& scratch = face::detail::newForThread<Scratch<std::uint8_t>>();
        const int left = strip * kVectorBytes;
        kernels().combineRows(rowsFrom<std::int8_t>(bytes, 0, 0), rowsFrom<std::uint8_t>(rows, 0, left),
                              {sums.ptr<int>(0, left), sums.cols}, factors.rows, rows.rows,
                              scratch.get(static_cast<size_t>(rows.rows) * kVectorBytes));
    });
    forEachIndex(factors.rows, [&](int i) {
        for (int k = 0; k < factors.cols; ++k)
        {
            const auto excess = static_cast<std::int16_t>(factors.at<int>(i, k) - bytes.at<schar>(i, k));
            if (excess != 0)
                std::transform(rows.ptr(k), rows.ptr(k) + rows.cols, sums.ptr<int>(i), sums.ptr<int>(i),
                               [excess](std::int16_t value, int sum) { return sum + excess * value; });
        }
    });
    return sums;
}

} // namespace cv::xface
