// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "encoder.hpp"

#include "../working_crop.hpp"

namespace cv::xface {
namespace {

constexpr double kMidGrey = 128;

} // namespace

Encoder::Encoder(Size workingSize, bool edgeMaps, Lines lines) : imageSize_(workingSize), lines_(lines)
{
    if (!edgeMaps)
        return;
    edgeMaps_.emplace();
    imageSize_ = Size(EdgeMaps::kMapWidth, EdgeMaps::kMaps * EdgeMaps::kMapHeight);
    // A row of edge maps is too short to have directions worth finding.
    if (lines == Lines::Rows)
        lines_ = Lines::Columns;
}

int Encoder::lineLength() const
{
    if (lines_ == Lines::WholeImage)
        return sampleLength();
    return lines_ == Lines::Rows ? imageSize_.width : imageSize_.height;
}

Mat Encoder::encode(const Mat& crop) const
{
    Mat image;
    if (edgeMaps_)
        Mat(max((*edgeMaps_)(crop), -SCHAR_MAX)).convertTo(image, CV_8S); // So that it can be negated
    else
        crop.convertTo(image, CV_8S, 1.0 / kGreyLevel, -kMidGrey);
    return (lines_ == Lines::Columns ? Mat(image.t()) : image).reshape(1, 1);
}

Mat Encoder::decodeLines(const Mat& sample) const
{
    Mat values;
    sample.convertTo(values, CV_32F, 1, edgeMaps_ ? 0 : kMidGrey);
    return values.reshape(1, sampleLength() / lineLength());
}

} // namespace cv::xface
