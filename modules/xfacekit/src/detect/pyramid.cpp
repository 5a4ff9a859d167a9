// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "pyramid.hpp"

#include <opencv2/imgproc.hpp>

namespace xfacekit {
namespace {

constexpr int kSmallestLevel = 16;

cv::Point2f turned(cv::Point2f point, float angle)
{
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {cosine * point.x - sine * point.y, sine * point.x + cosine * point.y};
}

} // namespace

View View::of(const FacePose& face, float facePixels, cv::Size size)
{
    return {face.centre, face.side / facePixels, face.tilt, size};
}

View View::around(const cv::Rect2f& region, float step, float tilt)
{
    const float cosine = std::abs(std::cos(tilt)) / step;
    const float sine = std::abs(std::sin(tilt)) / step;
    const cv::Size size(cvRound(cosine * region.width + sine * region.height),
                        cvRound(sine * region.width + cosine * region.height));
    return {(region.tl() + region.br()) / 2, step, tilt, size};
}

cv::Point2f View::toPhoto(cv::Point2f point) const
{
    cv::Point2f offset = point - cv::Point2f(cv::Point(size)) / 2;
    if (mirrored)
        offset.x = -offset.x;
    return centre + turned(offset * step, tilt);
}

FacePose View::toPhoto(const cv::Rect2f& square) const
{
    return {toPhoto((square.tl() + square.br()) / 2), square.width * step, tilt};
}

cv::Point2f pointOn(const FacePose& face, cv::Point2f offset)
{
    return face.centre + turned(offset * face.side, face.tilt);
}

Pyramid::Pyramid(const cv::Mat& part, cv::Point origin, cv::Size photoSize)
    : levels_{part}, origin_(origin), photoSize_(photoSize)
{
    while (std::min(levels_.back().cols, levels_.back().rows) >= 2 * kSmallestLevel)
    {
        const cv::Size half = levels_.back().size() / 2;
        cv::Mat level;
        cv::resize(levels_.back()(cv::Rect({}, half * 2)), level, half, 0, 0, cv::INTER_AREA);
        levels_.push_back(level);
    }
}

int Pyramid::levelFor(float step) const
{
    return std::clamp(cvFloor(std::log2(step) + 0.25), 0, static_cast<int>(levels_.size()) - 1);
}

cv::Mat Pyramid::resized(const cv::Rect& region, float step) const
{
    const int level = levelFor(step);
    const cv::Rect within((region.tl() - origin_) / (1 << level), (region.br() - origin_) / (1 << level));
    cv::Mat image;
    cv::resize(levels_[level](within), image, cv::Size2f(region.size()) / step);
    return image;
}

cv::Mat Pyramid::render(const View& view, int border) const
{
    const int level = levelFor(view.step);
    const auto pixelAt = [&](float x, float y) {
        return (view.toPhoto(cv::Point2f(x + 0.5F, y + 0.5F)) - cv::Point2f(origin_)) / (1 << level) -
               cv::Point2f(0.5F, 0.5F);
    };
    const cv::Point2f origin = pixelAt(0, 0);
    const cv::Point2f across = turned({view.mirrored ? -view.step : view.step, 0}, view.tilt) / (1 << level);
    const cv::Point2f down = turned({0, view.step}, view.tilt) / (1 << level);

    cv::Mat image;
    cv::warpAffine(levels_[level], image, cv::Matx23f(across.x, down.x, origin.x, across.y, down.y, origin.y),
                   view.size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, border,
                   border == cv::BORDER_CONSTANT ? cv::mean(levels_.back()) : cv::Scalar());
    return image;
}

} // namespace xfacekit
