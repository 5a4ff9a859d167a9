// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "hasher.hpp"

#include "common/scratch.hpp"
#include "input/sharpness.hpp"

#include <algorithm>

#include <opencv2/xface/detail/thread_memory.hpp>

namespace cv::xface {
namespace {

/// Responses this close to zero count as zero, so rounding errors do not decide the codes of flat regions.
constexpr int kDeadZone = 2;

} // namespace

int softMargin(const Mat& toned)
{
    constexpr double kCurvaturePerMargin = 125; // An ordinary photo then has a margin of 10.
    constexpr int kWidestMargin = 20;           // More contrast than that is a pattern in front of the face.
    return std::clamp(cvRound(meanCurvature(toned, 2) / kCurvaturePerMargin), kDeadZone, kWidestMargin);
}

Hasher::Hasher(const FilterBank& first, const FilterBank& second, const PlaneLayout& layout, bool soft)
    : layout_(layout), first_(first, layout, false), second_(second, layout, true), soft_(soft)
{
}

Mat Hasher::hash(const Mat& toned, const Kernels& kernels) const
{
    thread_local auto& planes = face::detail::newForThread<Scratch<std::int16_t>>();
    thread_local auto& codeMemory = face::detail::newForThread<Scratch<std::uint8_t>>();
    const size_t pitch = layout_.pitch();
    std::int16_t* image = planes.get((first_.planes() + second_.planes() + 2) * pitch) + pitch;
    std::int16_t* map = image + first_.planes() * pitch;
    const int rows = (soft_ ? 2 : 1) * first_.filters();
    Mat codes(rows, layout_.bodyLength(), CV_8U, codeMemory.get(rows * pitch), pitch);

    // The paper's filters respond to dark faces by little more than the dead zone, so they go without it.
    const int hardMargin = layout_.hasZeroBorder() ? 0 : kDeadZone;
    const int margin = soft_ ? softMargin(toned) : hardMargin;
    layout_.place(toned, image);
    first_.prepare(kernels, image);
    for (int i = 0; i < first_.filters(); ++i)
    {
        first_.filter(kernels, image, i, map);
        layout_.fillBorders(map);
        second_.prepare(kernels, map);
        second_.hash(kernels, map, margin, codes.ptr(i), soft_ ? codes.ptr(first_.filters() + i) : nullptr);
    }
    return codes;
}

} // namespace cv::xface
