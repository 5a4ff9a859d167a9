// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "algebra.hpp"

#include "common/parallel.hpp"
#include "kernels/kernels.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

void accumulate(const Mat& a, bool transposed, const Mat& b, Mat& c)
{
    if (b.empty() || c.empty())
        return;
    CV_Assert(a.type() == CV_32F && b.type() == CV_32F && c.type() == CV_32F && b.cols == c.cols);
    CV_Assert(a.size() == (transposed ? Size(c.rows, b.rows) : Size(b.rows, c.rows)));
    const auto step = [](const Mat& matrix) { return static_cast<std::ptrdiff_t>(matrix.step1()); };
    kernels().multiplyAdd({a.ptr<float>(), transposed ? 1 : step(a)}, transposed ? step(a) : 1,
                          {b.ptr<float>(), step(b)}, {c.ptr<float>(), step(c)}, c.rows, b.rows, c.cols);
}

Mat multiply(const Mat& a, bool transposed, const Mat& b)
{
    constexpr double kWorthThreads = 4e6;
    constexpr int kStrip = 128;
    Mat c = Mat::zeros(transposed ? a.cols : a.rows, b.cols, CV_32F);
    if (static_cast<double>(c.total()) * b.rows < kWorthThreads)
    {
        accumulate(a, transposed, b, c);
        return c;
    }
    forEachIndex(divUp(c.rows, kStrip), [&](int strip) {
        const Range rows(strip * kStrip, std::min(c.rows, (strip + 1) * kStrip));
        Mat target = c.rowRange(rows);
        accumulate(transposed ? a.colRange(rows) : a.rowRange(rows), transposed, b, target);
    });
    return c;
}

} // namespace

void addProduct(const Mat& a, const Mat& b, Mat c)
{
    accumulate(a, false, b, c);
}

void addTransposedProduct(const Mat& a, const Mat& b, Mat c)
{
    accumulate(a, true, b, c);
}

Mat product(const Mat& a, const Mat& b)
{
    return multiply(a, false, b);
}

Mat transposedProduct(const Mat& a, const Mat& b)
{
    return multiply(a, true, b);
}

} // namespace cv::xface
