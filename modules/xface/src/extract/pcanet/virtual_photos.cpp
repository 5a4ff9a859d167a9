// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "virtual_photos.hpp"

#include "input/working_crop.hpp"
#include "learn/algebra.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

constexpr std::array<double, VirtualPhotos::kCount> kZooms = {1.08, 0.92};

/// As shares of the height. The nearer copy moves down, so that the eyes move less than the chin.
constexpr std::array<double, VirtualPhotos::kCount> kShifts = {-0.02, 0.02};

/// Keys' cubic convolution kernel. cv::warpAffine has it too, but rounds differently from one CPU to the next.
double cubic(double offset)
{
    const double x = std::abs(offset);
    return x < 1 ? (1.25 * x - 2.25) * x * x + 1 : -0.75 * (((x - 5) * x + 8) * x - 4);
}

/// A row of weights for each pixel of a line that is zoomed about its middle, and shifted. Its ends are reflected.
Mat zoomWeights(int length, double zoom, double shift)
{
    Mat_<float> weights(length, length, 0.F);
    const double middle = (length - 1) / 2.0;
    for (int pixel = 0; pixel < length; ++pixel)
    {
        const double source = middle + (pixel - middle) / zoom + shift * length;
        for (int tap = cvFloor(source) - 1; tap <= cvFloor(source) + 2; ++tap)
            weights(pixel, borderInterpolate(tap, length, BORDER_REFLECT)) +=
                static_cast<float>(cubic(source - tap));
    }
    return weights;
}

} // namespace

VirtualPhotos::VirtualPhotos(Size size)
{
    for (int index = 0; index < kCount; ++index)
    {
        vertical_[index] = inBands(zoomWeights(size.height, kZooms[index], kShifts[index]));
        horizontal_[index] = inBands(zoomWeights(size.width, kZooms[index], 0));
    }
}

VirtualPhotos::Zoom VirtualPhotos::inBands(const Mat_<float>& weights)
{
    constexpr int kBandRows = 4;
    Zoom zoom;
    for (int top = 0; top < weights.rows; top += kBandRows)
    {
        const Range to(top, std::min(top + kBandRows, weights.rows));
        std::vector<Point> taps;
        findNonZero(weights.rowRange(to), taps);
        const auto [left, right] =
            std::minmax_element(taps.begin(), taps.end(), [](Point a, Point b) { return a.x < b.x; });
        const Range from(left->x, right->x + 1);
        zoom.push_back({from, to, weights(to, from)});
    }
    return zoom;
}

Mat VirtualPhotos::zoomRows(const Mat& image, const Zoom& zoom)
{
    Mat zoomed = Mat::zeros(image.size(), CV_32F);
    for (const Band& band : zoom)
        addProduct(band.weights, image.rowRange(band.from), zoomed.rowRange(band.to));
    return zoomed;
}

Mat VirtualPhotos::make(const Mat& crop, int index) const
{
    const Mat tall = zoomRows(Mat_<float>(crop), vertical_[index]);
    Mat_<short> copy = Mat(zoomRows(tall.t(), horizontal_[index]).t());
    std::transform(copy[0], copy[0] + copy.total(), copy[0],
                   [](short value) { return std::clamp<short>(value, 0, 255 * kGreyLevel); });
    return copy;
}

} // namespace cv::xface
