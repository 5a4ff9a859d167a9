// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "products.hpp"

#include "vectors.hpp"

#include <numeric>

namespace cv::xface {

Mat multiply(const Mat& a, const Mat& b)
{
    Mat product = Mat::zeros(a.rows, b.cols, CV_32F);
    for (int row = 0; row < a.rows; ++row)
        for (int inner = 0; inner < a.cols; ++inner)
        {
            const float factor = a.at<float>(row, inner);
            const auto* from = b.ptr<float>(inner);
            auto* to = product.ptr<float>(row);
            for (int col = 0; factor != 0 && col < b.cols; ++col)
                to[col] += factor * from[col];
        }
    return product;
}

Mat multiplyTransposed(const Mat& a, const Mat& b)
{
    Mat_<float> product(a.rows, b.rows);
    for (int row = 0; row < a.rows; ++row)
        for (int col = 0; col < b.rows; ++col)
            product(row, col) = dot(a.ptr<float>(row), b.ptr<float>(col), a.cols);
    return product;
}

Mat scatterOf(const Mat& a)
{
    const Mat columns = a.t();
    return multiplyTransposed(columns, columns);
}

Mat dotProducts(const Mat& a, const Mat& b)
{
    Mat_<int> product(a.rows, b.rows);
    for (int col = 0; col < b.rows; ++col)
        for (int row = 0; row < a.rows; ++row)
            product(row, col) =
                std::inner_product(a.ptr<schar>(row), a.ptr<schar>(row) + a.cols, b.ptr<schar>(col), 0);
    return product;
}

} // namespace cv::xface
