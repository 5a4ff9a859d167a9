// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "shrinkage.hpp"

#include "algebra.hpp"
#include "axes.hpp"
#include "vectors.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

constexpr int kMostSavedDirections = 256;

Mat toUnitRows(const Mat& bytes)
{
    Mat rows;
    bytes.convertTo(rows, CV_32F);
    for (int i = 0; i < rows.rows; ++i)
        scale(rows.row(i), inverseLength(rows.row(i)));
    return rows;
}

} // namespace

Shrinkage::Shrinkage(Mat directions, Mat kept)
    : directions_(std::move(directions)), columns_(transposed(directions_)), kept_(std::move(kept))
{
}

Shrinkage Shrinkage::whitening(const Mat& rows, int directions, double padding, int iterations)
{
    const Axes axes = rows.empty() ? Axes() : leadingAxes(rows, directions, iterations);
    if (axes.rows.empty())
        return {};
    const double added = padding * sumOfSquares(rows) / rows.cols;
    Mat kept(1, axes.rows.rows, CV_32F);
    std::transform(axes.energies.begin(), axes.energies.end(), kept.ptr<float>(), [&](double energy) {
        return static_cast<float>(std::sqrt((axes.energies.back() + added) / (energy + added)));
    });
    return {axes.rows, kept};
}

Shrinkage Shrinkage::rounded() const
{
    Mat bytes(directions_.size(), CV_8S);
    for (int i = 0; i < rank(); ++i)
        directions_.row(i).convertTo(bytes.row(i), CV_8S, 127 / norm(directions_.row(i), NORM_INF));
    Shrinkage result(toUnitRows(bytes), kept_);
    result.bytes_ = bytes;
    return result;
}

void Shrinkage::write(Record& record, const std::string& name) const
{
    record.putMat(name + "_directions", bytes_);
    record.putMat(name + "_kept", kept_);
}

Shrinkage Shrinkage::read(const Record& record, const std::string& name, int length)
{
    const Mat bytes = record.getMat(name + "_directions", CV_8S, Record::kAnySize, length);
    if (bytes.empty())
        return {};
    if (bytes.rows > kMostSavedDirections)
        refuseField(name + "_directions", "has too many rows");
    Shrinkage result(toUnitRows(bytes), record.getMat(name + "_kept", CV_32F, 1, bytes.rows));
    if (norm(result.kept_, NORM_INF) > 1)
        refuseField(name + "_kept", "holds a value beyond 1");
    result.bytes_ = bytes;
    return result;
}

Mat Shrinkage::coordinates(const Mat& rows) const
{
    return product(rows, columns_);
}

void Shrinkage::shrink(Mat& coordinates) const
{
    for (int row = 0; row < coordinates.rows; ++row)
    {
        auto* first = coordinates.ptr<float>(row);
        std::transform(first, first + rank(), kept_.ptr<float>(), first, std::multiplies<>());
    }
}

void Shrinkage::addAlong(const Mat& coordinates, const Mat& rows) const
{
    addProduct(coordinates, directions_, rows);
}

void Shrinkage::apply(const Mat& rows) const
{
    if (rank() == 0)
        return;
    const Mat before = coordinates(rows);
    Mat change = before.clone();
    shrink(change);
    change -= before;
    addAlong(change, rows);
}

} // namespace cv::xface
