// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "map_extractor.hpp"

#include "input/working_crop.hpp"

namespace cv::xface {
namespace {

constexpr double kMidGrey = 128;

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

void MapExtractor::decode(const Mat& sample, Mat& features) const
{
    if (!edgeMaps_ || lines_ != Lines::Columns)
    {
        sample.convertTo(features, CV_32F);
        return;
    }
    // A region is a band across the face, in every map.
    constexpr int kBandHeight = 2;
    constexpr int kBands = EdgeMaps::kMapHeight / kBandHeight;
    features.create(kBands, sampleLength() / kBands, CV_32F);
    const auto* value = sample.ptr<schar>();
    for (int x = 0; x < features.cols; x += kBandHeight)
        for (int band = 0; band < kBands; ++band, value += kBandHeight)
            std::copy_n(value, kBandHeight, features.ptr<float>(band, x));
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
