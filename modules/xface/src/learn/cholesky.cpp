// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "cholesky.hpp"

#include "algebra.hpp"
#include "common/parallel.hpp"
#include "vectors.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

constexpr int kPanel = 64;

Range panelAt(int start, int end)
{
    return {start, std::min(start + kPanel, end)};
}

/// c -= a * b, or transpose(a) * b. Negating c, the smallest of the three, is exact and cheap.
void subtractProduct(const Mat& a, bool transposed, const Mat& b, const Mat& c)
{
    scale(c, -1);
    (transposed ? addTransposedProduct : addProduct)(a, b, c);
    scale(c, -1);
}

/// Solves transpose(R) * X = B or R * X = B in place, halving R so that most of the work is in products.
void solveTriangular(const Mat& upper, bool transposed, const Mat& columns)
{
    if (upper.rows == 1)
    {
        scale(columns, 1 / upper.at<float>(0, 0));
        return;
    }
    const Range top(0, upper.rows / 2);
    const Range bottom(top.end, upper.rows);
    const Range first = transposed ? top : bottom;
    const Range second = transposed ? bottom : top;
    solveTriangular(upper(first, first), transposed, columns.rowRange(first));
    subtractProduct(upper(top, bottom), transposed, columns.rowRange(first), columns.rowRange(second));
    solveTriangular(upper(second, second), transposed, columns.rowRange(second));
}

void factorPanel(Mat square, float floor)
{
    for (int i = 0; i < square.rows; ++i)
    {
        auto* row = square.ptr<float>(i);
        row[i] = std::sqrt(std::max(row[i], floor));
        for (int j = i + 1; j < square.cols; ++j)
            row[j] /= row[i];
        for (int k = i + 1; k < square.rows; ++k)
            for (int j = k; j < square.cols; ++j)
                square.at<float>(k, j) -= row[k] * row[j];
    }
}

} // namespace

void factorCholesky(Mat& matrix, float floor, Progress progress)
{
    const int size = matrix.rows;
    for (int start = 0; start < size; start += kPanel)
    {
        const Range panel = panelAt(start, size);
        const Mat above = matrix(Range(0, start), panel).clone();
        const auto removeEarlierRows = [&](Range columns) {
            subtractProduct(above, true, matrix(Range(0, start), columns), matrix(panel, columns));
        };
        removeEarlierRows(panel);
        factorPanel(matrix(panel, panel), floor);
        forEachIndex(divUp(size - panel.end, kPanel), [&](int strip) {
            const Range columns = panelAt(panel.end + strip * kPanel, size);
            removeEarlierRows(columns);
            solveTriangular(matrix(panel, panel), true, matrix(panel, columns));
        });
        progress.advance(static_cast<double>(panel.size()) / size);
    }
}

void solveCholesky(const Mat& factor, Mat& columns, Progress progress)
{
    const auto solveStrip = [&](int strip) {
        const Mat target = columns.colRange(panelAt(strip * kPanel, columns.cols));
        const Mat solution = target.clone();
        // Leading rows of zeros stay zero in the first half of the work.
        int first = 0;
        while (first + 1 < solution.rows && countNonZero(solution.row(first)) == 0)
            ++first;
        const Range rest(first, solution.rows);
        solveTriangular(factor(rest, rest), true, solution.rowRange(rest));
        solveTriangular(factor, false, solution);
        solution.copyTo(target);
    };
    forEachIndex(divUp(columns.cols, kPanel), solveStrip, progress);
}

} // namespace cv::xface
