// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "haar_search.hpp"

#include "votes.hpp"

#include <opencv2/core/utility.hpp>

namespace xfacekit {
namespace {

/// A cascade bears about 13 degrees of tilt, so the photo is also searched turned by this, for larger faces.
constexpr float kSearchTilt = 25 * kDegree;
constexpr float kTurnedFaceFactor = 1.7F;

constexpr float kUprightSidesPerOctave = 4;
constexpr float kTurnedSidesPerOctave = 3;

/// A window also accepts a face that is this much smaller than itself.
constexpr float kFirstSideFactor = 1.05F;

/// The pixels of a window that may lie beyond the photo, as they do for a face that fills it.
constexpr int kOverhang = 4;

/// In grey levels. OpenCV passes over windows below 10, and so misses a face in shadow.
constexpr float kLeastSearchedDeviation = 3;

/// Smaller scans are over before another thread has woken.
constexpr float kWindowsWorthThreads = 500;

/// In score above the last floor, over a cluster of windows.
constexpr float kLeastGuessStrength = 1;

std::vector<float> sidesWithin(cv::Size region, float smallestFace, float perOctave)
{
    const float largest =
        static_cast<float>(std::min(region.width, region.height)) * kWindow / (kWindow - 2 * kOverhang);
    std::vector<float> sides{smallestFace * kFirstSideFactor};
    while (sides.back() <= largest)
        sides.push_back(sides.back() * std::exp2(1 / perOctave));
    sides.pop_back();
    return sides;
}

void append(std::vector<Detection>& all, const std::vector<Detection>& more)
{
    all.insert(all.end(), more.begin(), more.end());
}

} // namespace

HaarSearch::HaarSearch(Cascade face) : scanner_(std::move(face)) {}

std::vector<Detection> HaarSearch::guess(const Pyramid& photo, const Search& search) const
{
    const cv::Rect& region = search.region;
    const Sides upright = sidesWithin(region.size(), search.smallestFace, kUprightSidesPerOctave);
    const Sides turned =
        sidesWithin(region.size(), kTurnedFaceFactor * search.smallestFace, kTurnedSidesPerOctave);
    std::vector<Detection> windows = scanTurned(photo, region, search.glance ? turned : upright, search.tilt);
    if (!search.glance)
        for (const float tilt : {-kSearchTilt, kSearchTilt})
            append(windows, scanTurned(photo, region, turned, search.tilt + tilt));

    std::vector<Detection> guesses = groupWindows(windows);
    std::erase_if(guesses, [](const Detection& group) { return group.strength < kLeastGuessStrength; });
    return guesses;
}

std::vector<Detection> HaarSearch::scanSide(const Pyramid& photo, const cv::Rect& region, float side) const
{
    const cv::Mat image = photo.resized(region, side / kWindow);
    cv::Mat padded;
    cv::copyMakeBorder(image, padded, kOverhang, kOverhang, kOverhang, kOverhang, cv::BORDER_REPLICATE);
    std::vector<Detection> windows;
    for (const Window& window : scanner_.scan(padded, kLeastSearchedDeviation))
    {
        const cv::Point2f centre = window.corner + cv::Point(1, 1) * (kWindow / 2 - kOverhang);
        const cv::Point2f inRegion(centre.x * region.width / image.cols,
                                   centre.y * region.height / image.rows);
        windows.push_back({{cv::Point2f(region.tl()) + inRegion, side}, window.score});
    }
    return windows;
}

std::vector<Detection> HaarSearch::scanUpright(const Pyramid& photo, const cv::Rect& region,
                                               const Sides& sides) const
{
    std::vector<std::vector<Detection>> bySide(sides.size());
    const auto scan = [&](const cv::Range& range) {
        for (int index = range.start; index < range.end; ++index)
            bySide[index] = scanSide(photo, region, sides[index]);
    };
    const cv::Range all(0, static_cast<int>(sides.size()));
    if (static_cast<float>(region.area()) > kWindowsWorthThreads * sides.front() * sides.front())
        cv::parallel_for_(all, scan);
    else
        scan(all);
    std::vector<Detection> windows;
    for (const std::vector<Detection>& found : bySide)
        append(windows, found);
    return windows;
}

std::vector<Detection> HaarSearch::scanTurned(const Pyramid& photo, const cv::Rect& region, Sides sides,
                                              float tilt) const
{
    if (sides.empty())
        return {};
    if (tilt == 0)
        return scanUpright(photo, region, sides);
    const View view = View::around(region, sides.front() / kWindow, tilt);
    for (float& side : sides)
        side /= view.step;
    std::vector<Detection> windows =
        scanUpright(Pyramid(photo.render(view, cv::BORDER_CONSTANT)), {{}, view.size}, sides);
    for (Detection& window : windows)
        window.pose = {view.toPhoto(window.pose.centre), window.pose.side * view.step, tilt};
    return windows;
}

} // namespace xfacekit
