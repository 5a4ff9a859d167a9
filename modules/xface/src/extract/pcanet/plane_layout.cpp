// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "plane_layout.hpp"

#include "kernels/kernels.hpp"

#include <algorithm>

namespace cv::xface {

PlaneLayout::PlaneLayout(Size image, int radius, bool mirror, bool zeroBorder)
    : panel_(mirror ? divUp(image.width, 2) : image.width, image.height), radius_(radius),
      zeroBorder_(zeroBorder), panelStarts_{radius}
{
    // A half is followed by the real pixels that two stages reach beyond the middle of the face.
    const int panelWidth = radius + panel_.width + (mirror ? 2 : 1) * radius;
    if (mirror)
        panelStarts_.push_back(panelWidth + radius);
    stride_ =
        static_cast<int>(alignSize(panelStarts_.size() * panelWidth, kVectorBytes / sizeof(std::int16_t)));
}

int PlaneLayout::bodyLength() const
{
    return divUp(panel_.height * stride_, kPlaneRun) * kPlaneRun;
}

int PlaneLayout::fullLength() const
{
    return divUp((panel_.height + 2 * radius_) * stride_, kPlaneRun) * kPlaneRun;
}

int PlaneLayout::pitch() const
{
    return fullLength() + kPlaneRun;
}

void PlaneLayout::place(const Mat& image, std::int16_t* plane) const
{
    const int width = std::min(image.cols, panel_.width + 2 * radius_);
    std::int16_t* row = plane + body();
    for (int y = 0; y < image.rows; ++y, row += stride_)
    {
        const auto* pixels = image.ptr<std::int16_t>(y);
        std::copy_n(pixels, width, row + panelStarts_.front());
        if (panelStarts_.size() == 2)
            std::reverse_copy(pixels + image.cols - width, pixels + image.cols, row + panelStarts_.back());
    }
    fillBorders(plane);
}

void PlaneLayout::fillBorders(std::int16_t* plane) const
{
    std::int16_t* const first = plane + body();
    const std::ptrdiff_t stride = stride_;
    std::int16_t* const end = first + panel_.height * stride;
    const int keep = zeroBorder_ ? 0 : -1;
    const auto fillColumn = [&](int column, int source) {
        for (std::int16_t* row = first; row != end; row += stride)
            row[column] = static_cast<std::int16_t>(row[source] & keep);
    };
    for (int i = 0; i < radius_; ++i)
    {
        for (const int start : panelStarts_)
            fillColumn(start - 1 - i, start + i);
        if (panelStarts_.size() == 1)
            fillColumn(radius_ + panel_.width + i, radius_ + panel_.width - 1 - i);
    }
    const auto fillRow = [&](std::int16_t* row, const std::int16_t* source) {
        std::transform(source, source + stride, row,
                       [keep](std::int16_t value) { return static_cast<std::int16_t>(value & keep); });
    };
    for (int i = 0; i < radius_; ++i)
    {
        fillRow(first - (i + 1) * stride, first + i * stride);
        fillRow(end + i * stride, end - (i + 1) * stride);
    }
}

} // namespace cv::xface
