// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "metric.hpp"

#include "../learn/algebra.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

Mat getBounded(const Record& record, const char* name, int rows, int cols)
{
    Mat values = record.getMat(name, CV_32F, rows, cols);
    if (!values.empty() && norm(values, NORM_INF) > 1.001)
        refuseField(name, "holds a value beyond 1");
    return values;
}

} // namespace

Metric::Metric(const FeatureSpace& space) : blockScales_(1, space.blocks(), CV_32F, Scalar(1)) {}

Metric::Metric(Mat blockScales, Mat directions, Mat kept)
    : blockScales_(std::move(blockScales)), directions_(std::move(directions)), kept_(std::move(kept))
{
    if (!directions_.empty())
        directionColumns_ = directions_.t();
}

Metric Metric::fromRecord(const FeatureSpace& space, const Record& record)
{
    const Mat directions = getBounded(record, "directions", Record::kAnySize, space.blockLength());
    if (directions.rows > kMostDirections)
        refuseField("directions", "has too many rows");
    return {getBounded(record, "block_scales", 1, space.blocks()), directions,
            getBounded(record, "kept", 1, directions.rows)};
}

void Metric::putFields(Record& record) const
{
    record.putMat("block_scales", blockScales_);
    record.putMat("directions", directions_.empty() ? Mat(0, 0, CV_32F) : directions_);
    record.putMat("kept", directions_.empty() ? Mat(0, 0, CV_32F) : kept_);
}

void Metric::apply(Mat& features) const
{
    if (!directions_.empty())
    {
        Mat along = product(features, directionColumns_);
        for (int block = 0; block < along.rows; ++block)
            for (int i = 0; i < along.cols; ++i)
                along.at<float>(block, i) *= kept_.at<float>(i) - 1;
        addProduct(along, directions_, features);
    }
    for (int block = 0; block < features.rows; ++block)
    {
        auto* row = features.ptr<float>(block);
        std::transform(row, row + features.cols, row,
                       [scale = blockScales_.at<float>(block)](float value) { return value * scale; });
    }
}

double Metric::lengthAfter(const Mat& features, const int* blockEnergies) const
{
    const Mat along = directions_.empty() ? Mat() : product(features, directionColumns_);
    double total = 0;
    for (int block = 0; block < features.rows; ++block)
    {
        double energy = blockEnergies[block];
        for (int i = 0; i < along.cols; ++i)
        {
            const double part = along.at<float>(block, i);
            const double kept = kept_.at<float>(i);
            energy -= (1 - kept * kept) * part * part;
        }
        const double scale = blockScales_.at<float>(block);
        total += scale * scale * energy;
    }
    return std::sqrt(std::max(total, 1.0));
}

} // namespace cv::xface
