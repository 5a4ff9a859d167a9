// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "motion_map.hpp"

#include "face_pool.hpp"
#include "xfacekit/photo_file.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace xfacekit {
namespace {

constexpr int kCellsAlongFrame = 80;
constexpr int kSmallestCell = 8;
constexpr int kSamplesAlongCell = 4;

/// A cell has changed if it differs by this share of the frame's brightness, and by more than noise does.
constexpr double kLeastChange = 0.06;
constexpr double kNoiseLevels = 3;

/// A face may reach beyond the cells that have changed: by so many cells, and by this share of their extent.
constexpr int kMarginCells = 2;
constexpr double kMarginShare = 0.25;

constexpr double kSameShapes = 0.8;

void addMerging(std::vector<cv::Rect>& parts, cv::Rect part)
{
    const auto overlaps = [&](const cv::Rect& other) { return !(other & part).empty(); };
    for (auto other = std::ranges::find_if(parts, overlaps); other != parts.end();
         other = std::ranges::find_if(parts, overlaps))
    {
        part |= *other;
        parts.erase(other);
    }
    parts.push_back(part);
}

} // namespace

MotionMap::MotionMap(const cv::Mat& frame)
    : frameSize_(frame.size()),
      cellSide_(std::max(std::max(frame.cols, frame.rows) / kCellsAlongFrame, kSmallestCell))
{
    const cv::Size grid(std::max(frame.cols / cellSide_, 1), std::max(frame.rows / cellSide_, 1));
    cv::Mat samples;
    cv::resize(frame, samples, grid * kSamplesAlongCell, 0, 0, cv::INTER_NEAREST);
    cv::resize(toGrey(samples), cells_, grid, 0, 0, cv::INTER_AREA);
    brightness_ = cv::mean(cells_)[0];
}

std::vector<cv::Rect> MotionMap::changesSince(const MotionMap& earlier,
                                              const std::vector<cv::Rect>& ignored) const
{
    cv::Mat changed;
    cv::absdiff(cells_, earlier.cells_, changed);
    changed = changed > std::max(kLeastChange * brightness_, kNoiseLevels);
    for (const cv::Rect& part : ignored)
        changed(cellsOf(part)) = 0;
    cv::dilate(changed, changed, cv::Mat(), {-1, -1}, kMarginCells);

    cv::Mat labels;
    cv::Mat_<int> boxes;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(changed, labels, boxes, centres);
    std::vector<cv::Rect> parts;
    for (int i = 1; i < count; ++i)
    {
        const cv::Point corner(boxes(i, cv::CC_STAT_LEFT), boxes(i, cv::CC_STAT_TOP));
        const cv::Point size(boxes(i, cv::CC_STAT_WIDTH), boxes(i, cv::CC_STAT_HEIGHT));
        const cv::Point margin = cv::Point(1, 1) * cvRound(kMarginShare * std::min(size.x, size.y));
        addMerging(parts, cv::Rect((corner - margin) * cellSide_, (corner + size + margin) * cellSide_) &
                              cv::Rect({}, frameSize_));
    }
    return parts;
}

bool MotionMap::looksAsIn(const MotionMap& earlier, const cv::Rect& part) const
{
    const cv::Rect cells = cellsOf(part);
    return !cells.empty() &&
           standardized(cells_(cells)).dot(standardized(earlier.cells_(cells))) > kSameShapes;
}

cv::Rect MotionMap::cellsOf(const cv::Rect& part) const
{
    return cv::Rect(part.tl() / cellSide_, part.br() / cellSide_) & cv::Rect({}, cells_.size());
}

} // namespace xfacekit
