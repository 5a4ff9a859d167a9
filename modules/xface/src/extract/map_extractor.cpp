// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "map_extractor.hpp"

#include "input/working_crop.hpp"

namespace cv::xface {
namespace {

constexpr double kMidGrey = 128;

/// A region of the edge maps is a square of so many cells a side, in every map.
constexpr int kRegionSide = 2;

} // namespace

MapExtractor::MapExtractor(Size workingSize, bool edgeMaps, Lines lines)
    : workingSize_(workingSize), imageSize_(workingSize), lines_(lines)
{
    if (!edgeMaps)
        return;
    edgeMaps_.emplace();
    imageSize_ = Size(EdgeMaps::kMapWidth, EdgeMaps::kMaps * EdgeMaps::kMapHeight);
    // A row of edge maps is too short to have directions worth finding.
    if (lines == Lines::Rows)
        lines_ = Lines::Columns;
}

int MapExtractor::lineLength() const
{
    if (lines_ == Lines::WholeImage)
        return sampleLength();
    return lines_ == Lines::Rows ? imageSize_.width : imageSize_.height;
}

void MapExtractor::extract(const Mat& crop, Mat sample) const
{
    Mat image;
    if (edgeMaps_)
        Mat(max((*edgeMaps_)(crop), -SCHAR_MAX)).convertTo(image, CV_8S);
    else
        crop.convertTo(image, CV_8S, 1.0 / kGreyLevel, -kMidGrey);
    (lines_ == Lines::Columns ? Mat(image.t()) : image).reshape(1, 1).copyTo(sample);
}

int MapExtractor::regionColumns() const
{
    return edgeMaps_ && lines_ == Lines::Columns ? EdgeMaps::kMapWidth / kRegionSide : 1;
}

void MapExtractor::decode(const Mat& sample, Mat& features) const
{
    const int columns = regionColumns();
    if (columns == 1)
    {
        sample.convertTo(features, CV_32F);
        return;
    }
    constexpr int kRows = EdgeMaps::kMapHeight / kRegionSide;
    features.create(kRows * columns, sampleLength() / (kRows * columns), CV_32F);
    const auto* value = sample.ptr<schar>();
    for (int column = 0; column < columns; ++column)
        for (int i = 0; i < features.cols; i += kRegionSide)
            for (int row = 0; row < kRows; ++row, value += kRegionSide)
                std::copy_n(value, kRegionSide, features.ptr<float>(row * columns + column, i));
}

Mat MapExtractor::features(const Mat& crop) const
{
    const Mat sample = allocateSamples(1);
    extract(crop, sample);
    return Mat_<float>(sample);
}

Mat MapExtractor::toLines(const Mat& sample) const
{
    Mat values;
    sample.convertTo(values, CV_32F, 1, edgeMaps_ ? 0 : kMidGrey);
    return values.reshape(1, sampleLength() / lineLength());
}

} // namespace cv::xface
