// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "patches.hpp"

#include "algebra.hpp"

#include <algorithm>
#include <numeric>

namespace cv::xface {
namespace {

constexpr int kPatches = 4096;

Mat sampleWindows(const std::vector<Mat>& images, int side, int count, RNG& random)
{
    Mat windows(count, side * side, CV_32F);
    for (int i = 0; i < count; ++i)
    {
        const Mat& image = images[i % images.size()];
        const int top = random.uniform(0, image.rows - side + 1);
        const int left = random.uniform(0, image.cols - side + 1);
        for (int y = 0; y < side; ++y)
            std::copy_n(image.ptr<std::int16_t>(top + y, left), side, windows.ptr<float>(i, y * side));
    }
    return windows;
}

Mat removeMeans(Mat patches)
{
    for (int i = 0; i < patches.rows; ++i)
    {
        auto* first = patches.ptr<float>(i);
        const auto mean =
            static_cast<float>(std::accumulate(first, first + patches.cols, 0.0) / patches.cols);
        std::transform(first, first + patches.cols, first, [mean](float value) { return value - mean; });
    }
    return patches;
}

} // namespace

Mat samplePatches(const std::vector<Mat>& images, int side, RNG& random)
{
    return removeMeans(sampleWindows(images, side, kPatches, random));
}

Mat sampleFilteredPatches(const std::vector<Mat>& images, const FilterBank& filters, RNG& random)
{
    const int side = filters.side();
    const int windowSide = 2 * side - 1;
    Mat patches;
    for (int f = 0; f < filters.count(); ++f)
    {
        // Row p holds the filter placed at pixel p of the patch, so one product filters every window.
        Mat placed = Mat::zeros(side * side, windowSide * windowSide, CV_32F);
        for (int p = 0; p < placed.rows; ++p)
            filters.kernel(f).copyTo(
                placed.row(p).reshape(1, windowSide)(Rect(p % side, p / side, side, side)));
        patches.push_back(
            product(sampleWindows(images, windowSide, kPatches / filters.count(), random), placed.t()));
    }
    return removeMeans(patches);
}

} // namespace cv::xface
