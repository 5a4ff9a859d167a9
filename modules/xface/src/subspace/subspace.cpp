// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "subspace.hpp"

#include "axes.hpp"
#include "method.hpp"
#include "products.hpp"
#include "vectors.hpp"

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

Mat Subspace::commonParts(const Mat& rows) const
{
    if (variation.empty())
        return rows;
    return takeOut(rowsOfLength(rows, variation.cols), variation).reshape(1, rows.rows);
}

Mat Subspace::coordinates(const Mat& rows) const
{
    if (directions.empty())
        return rows;
    return multiplyTransposed(rowsOfLength(rows, directions.cols), directions).reshape(1, rows.rows);
}

Mat Subspace::features(const Mat& samples) const
{
    return coordinates(commonParts(minusRow(samples, mean)));
}

Mat Subspace::projection(int lineLength) const
{
    return takeOut(directions.empty() ? Mat::eye(lineLength, lineLength, CV_32F) : directions.clone(),
                   variation);
}

void Subspace::write(Record& record) const
{
    record.putMat("mean", mean);
    record.putMat("variation", variation);
    record.putMat("directions", directions);
}

Subspace Subspace::read(const Record& record, int sampleLength, int lineLength)
{
    const int mostVariation = lineLength == sampleLength ? 0 : lineLength;
    return {readRows(record, "mean", 1, sampleLength, 128),
            readRows(record, "variation", mostVariation, lineLength, 2),
            readRows(record, "directions", std::min(lineLength, kMaxLearningPhotos), lineLength, 100)};
}

} // namespace cv::xface
