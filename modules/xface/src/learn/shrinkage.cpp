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

void scaleColumns(Mat& rows, const Mat& factors)
{
    for (int row = 0; row < rows.rows; ++row)
    {
        auto* first = rows.ptr<float>(row);
        std::transform(first, first + factors.cols, factors.ptr<float>(), first, std::multiplies<>());
    }
}

} // namespace

Shrinkage::Shrinkage(Mat directions, Mat kept) : directions_(std::move(directions)), kept_(std::move(kept))
{
    if (!isRounded())
    {
        columns_ = transposed(directions_);
        return;
    }
    byteDirections_ = ByteMatrix(directions_);
    byteColumns_ = ByteMatrix(transposed(directions_));
    inverseLengths_.create(1, rank());
    for (int i = 0; i < rank(); ++i)
        inverseLengths_(i) = inverseLength(Mat_<float>(directions_.row(i)));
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
    if (rank() == 0)
        return {};
    Mat bytes(directions_.size(), CV_8S);
    for (int i = 0; i < rank(); ++i)
        directions_.row(i).convertTo(bytes.row(i), CV_8S, 127 / norm(directions_.row(i), NORM_INF));
    return {bytes, kept_};
}

void Shrinkage::write(Record& record, const std::string& name) const
{
    record.putMat(name + "_directions", directions_);
    record.putMat(name + "_kept", kept_);
}

Shrinkage Shrinkage::read(const Record& record, const std::string& name, int length)
{
    const Mat bytes = record.getMat(name + "_directions", CV_8S, Record::kAnySize, length);
    if (bytes.empty())
        return {};
    if (bytes.rows > kMostSavedDirections)
        refuseField(name + "_directions", "has too many rows");
    const Mat kept = record.getMat(name + "_kept", CV_32F, 1, bytes.rows);
    if (norm(kept, NORM_INF) > 1)
        refuseField(name + "_kept", "holds a value beyond 1");
    return {bytes, kept};
}

Mat Shrinkage::coordinates(const Mat& rows) const
{
    if (!isRounded())
        return product(rows, columns_);
    Mat result = Mat::zeros(rows.rows, rank(), CV_32F);
    byteColumns_.addProduct(rows, result);
    scaleColumns(result, inverseLengths_);
    return result;
}

void Shrinkage::shrink(Mat& coordinates) const
{
    scaleColumns(coordinates, kept_);
}

void Shrinkage::addAlong(const Mat& coordinates, const Mat& rows) const
{
    if (!isRounded())
    {
        addProduct(coordinates, directions_, rows);
        return;
    }
    Mat factors = coordinates.clone();
    scaleColumns(factors, inverseLengths_);
    byteDirections_.addProduct(factors, rows);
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
