// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "sharpness.hpp"

#include "input.hpp"
#include "kernels/kernels.hpp"
#include "working_crop.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// Even the darkest face changes by more from pixel to pixel. A covered lens with a few specks does not.
bool isBlank(const Mat& crop)
{
    constexpr int kLeastMeanStep = kGreyLevel / 16;
    const auto* pixels = crop.ptr<short>();
    const auto enough = static_cast<int64>(crop.total()) * kLeastMeanStep;
    int64 steps = 0;
    for (size_t i = 1; i < crop.total() && steps < enough; ++i)
        steps += std::abs(pixels[i] - pixels[i - 1]);
    return steps < enough;
}

/// The furthest that the two pixels of a difference lie apart.
constexpr int kCoarseReach = 3;

} // namespace

double meanCurvature(const Mat& crop, int reach)
{
    const int margin = std::max(crop.rows / 8, kCoarseReach);
    const Rect area(crop.cols / 8, margin, crop.cols * 3 / 4, crop.rows - 2 * margin);
    int64 total = 1;
    for (int y = area.y; y < area.br().y; ++y)
        total += kernels().sumCurvature(crop.ptr<short>(y, area.x),
                                        reach * static_cast<std::ptrdiff_t>(crop.step1()), area.width);
    return static_cast<double>(total) / std::max(area.area(), 1);
}

float measureSharpness(const Mat& crop)
{
    // At a pretrained network's size, rounding to 8 bits would make a blurred face as rough as a sharp one.
    if (crop.channels() == 3)
        return measureSharpness(toCrop(crop, {crop.size() / 2}, ImageName{"The face"}));
    if (isBlank(crop))
        return 0;
    return static_cast<float>(meanCurvature(crop, 1) / meanCurvature(crop, kCoarseReach));
}

} // namespace cv::xface
