// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "subspace.hpp"

#include "learn/algebra.hpp"
#include "learn/vectors.hpp"

#include <cmath>
#include <utility>

namespace cv::xface {
namespace {

/// Bounds what a file may hold, so that no sum of products can overflow.
Mat readRows(const Record& record, const std::string& name, int mostRows, int length, double largest)
{
    Mat rows = record.getMat(name, CV_32F, Record::kAnySize, length);
    if (rows.rows > mostRows)
        refuseField(name, "has too many rows");
    if (norm(rows, NORM_INF) > largest)
        refuseField(name, "holds a number that is too large");
    return rows;
}

} // namespace

Subspace::Subspace(Mat mean, Mat variation, const Mat& directions)
    : mean_(std::move(mean)), variation_(std::move(variation)), variationColumns_(transposed(variation_)),
      directionColumns_(transposed(directions))
{
}

Mat Subspace::commonParts(const Mat& rows) const
{
    if (variation_.empty())
        return rows;
    Mat rest = product(product(rowsOfLength(rows, variation_.cols), variationColumns_), variation_)
                   .reshape(1, rows.rows);
    subtract(rows, rest, rest);
    return rest;
}

Mat Subspace::coordinates(const Mat& rows) const
{
    if (directionColumns_.empty())
        return rows;
    return product(rowsOfLength(rows, directionColumns_.rows), directionColumns_).reshape(1, rows.rows);
}

Mat Subspace::features(const Mat& samples) const
{
    return empty() ? Mat(Mat_<float>(samples)) : coordinates(commonParts(minusRow(samples, mean_)));
}

Mat Subspace::projection(int lineLength) const
{
    return commonParts(directionColumns_.empty() ? Mat::eye(lineLength, lineLength, CV_32F)
                                                 : transposed(directionColumns_));
}

void Subspace::write(Record& record) const
{
    record.putMat("mean", mean_);
    record.putMat("variation", variation_);
    record.putMat("directions", transposed(directionColumns_));
}

Subspace Subspace::read(const Record& record, int sampleLength, int lineLength)
{
    const int mostVariation = lineLength == sampleLength ? 0 : lineLength;
    return {readRows(record, "mean", 1, sampleLength, 128),
            readRows(record, "variation", mostVariation, lineLength, 2),
            readRows(record, "directions", std::min(lineLength, kMaxLearningPhotos), lineLength, 100)};
}

} // namespace cv::xface
