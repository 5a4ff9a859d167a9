// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "tone.hpp"

#include "input/working_crop.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cv::xface {
namespace {

constexpr int kWhite = 255 * kGreyLevel;

/// The table has an entry for each 1/16 of a grey level.
constexpr int kTableShift = 3;
using Table = std::array<std::int16_t, (kWhite >> kTableShift) + 1>;

Table makeLogarithms()
{
    // Keeps the noise of black from being amplified without end.
    constexpr double kNoiseFloor = 2 * kGreyLevel;
    Table table{};
    for (size_t i = 0; i < table.size(); ++i)
        table[i] = saturate_cast<std::int16_t>(
            kWhiteTone * std::log1p(static_cast<double>(i << kTableShift) / kNoiseFloor) /
            std::log1p(kWhite / kNoiseFloor));
    return table;
}

} // namespace

Mat applyTone(const Mat& crop, bool logarithm)
{
    static const Table logarithms = makeLogarithms();
    Mat toned(crop.size(), CV_16S);
    const auto* first = crop.ptr<std::int16_t>();
    const auto* last = first + crop.total();
    if (logarithm)
    {
        std::transform(first, last, toned.ptr<std::int16_t>(),
                       [](std::int16_t value) { return logarithms[value >> kTableShift]; });
        return toned;
    }
    // Codes do not depend on the gain, and a dark photo needs it to stay clear of rounding errors.
    const int brightest = std::max<int>(kGreyLevel, *std::max_element(first, last));
    const float gain = static_cast<float>(kWhiteTone) / static_cast<float>(brightest);
    std::transform(first, last, toned.ptr<std::int16_t>(), [gain](std::int16_t value) {
        return static_cast<std::int16_t>(static_cast<float>(value) * gain);
    });
    return toned;
}

} // namespace cv::xface
