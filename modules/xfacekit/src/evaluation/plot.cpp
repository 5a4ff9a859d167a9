// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/plot.hpp"

#include "xfacekit/result_table.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace xfacekit {
namespace {

constexpr double kLeft = 64;
constexpr double kRight = 560;
constexpr double kTop = 44;
constexpr double kBottom = 364;

/// Okabe and Ito's colours, which colour-blind readers can tell apart. Later curves repeat them, dashed.
constexpr std::array kColours = {"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"};

/// Maps values to pixels, between round numbers that enclose them.
class Axis
{
public:
    Axis(const std::vector<double>& values, double firstPixel, double lastPixel)
        : firstPixel_(firstPixel), lastPixel_(lastPixel)
    {
        if (values.empty())
            return;
        const auto [low, high] = std::ranges::minmax_element(values);
        const double rough = *high > *low ? (*high - *low) / 8 : 1;
        step_ = std::pow(10, std::floor(std::log10(rough)));
        for (const double factor : {2., 2.5, 2.})
            step_ *= step_ < rough ? factor : 1;
        start_ = std::floor(*low / step_) * step_;
        steps_ = std::max(cvCeil((*high - start_) / step_), 1);
    }

    std::vector<double> ticks() const
    {
        std::vector<double> values;
        for (int i = 0; i <= steps_; ++i)
            values.push_back(start_ + i * step_);
        return values;
    }

    double pixel(double value) const
    {
        return firstPixel_ + (lastPixel_ - firstPixel_) * (value - start_) / (steps_ * step_);
    }

private:
    double firstPixel_;
    double lastPixel_;
    double start_ = 0;
    double step_ = 1;
    int steps_ = 1;
};

std::vector<cv::Point2d> finitePoints(const Curve& curve)
{
    std::vector<cv::Point2d> points;
    std::ranges::copy_if(curve.points, std::back_inserter(points), [](const cv::Point2d& point) {
        return std::isfinite(point.x) && std::isfinite(point.y);
    });
    return points;
}

std::vector<double> coordinates(const Plot& plot, double cv::Point2d::* coordinate)
{
    std::vector<double> values;
    for (const Curve& curve : plot.curves)
        for (const cv::Point2d& point : finitePoints(curve))
            values.push_back(point.*coordinate);
    return values;
}

std::string text(double x, double y, const char* anchor, const std::string& words, const char* style = "")
{
    return cv::format("<text x='%.1f' y='%.1f' text-anchor='%s'%s>%s</text>\n", x, y, anchor, style,
                      escapeMarkup(words).c_str());
}

std::string grid(const Axis& x, const Axis& y)
{
    std::string lines;
    std::string labels;
    for (const double tick : x.ticks())
    {
        lines += cv::format("M%.1f %gV%g", x.pixel(tick), kTop, kBottom);
        labels += text(x.pixel(tick), kBottom + 18, "middle", cv::format("%g", tick));
    }
    for (const double tick : y.ticks())
    {
        lines += cv::format("M%g %.1fH%g", kLeft, y.pixel(tick), kRight);
        labels += text(kLeft - 8, y.pixel(tick) + 4, "end", cv::format("%g", tick));
    }
    return "<path stroke='#ddd' d='" + lines + "'/>\n" + labels;
}

std::string curveWithLegend(const Curve& curve, size_t index, const Axis& x, const Axis& y)
{
    const char* colour = kColours[index % kColours.size()];
    const double legendY = kTop + 8 + 22 * static_cast<double>(index);
    std::string line;
    std::string dots;
    for (const cv::Point2d& point : finitePoints(curve))
    {
        line += cv::format("%c%.1f %.1f", line.empty() ? 'M' : 'L', x.pixel(point.x), y.pixel(point.y));
        dots += cv::format("<circle cx='%.1f' cy='%.1f' r='3'/>", x.pixel(point.x), y.pixel(point.y));
    }
    return cv::format(
               "<path fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s' d='%sM%g %gh28'/>\n",
               colour, index < kColours.size() ? "none" : "6 4", line.c_str(), kRight + 16, legendY) +
           cv::format("<g fill='%s'>%s</g>\n", colour, dots.c_str()) +
           text(kRight + 52, legendY + 4, "start", curve.name);
}

} // namespace

std::string toSvg(const Plot& plot)
{
    const Axis x(coordinates(plot, &cv::Point2d::x), kLeft, kRight);
    const Axis y(coordinates(plot, &cv::Point2d::y), kBottom, kTop);
    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='820' height='416' viewBox='0 0 820 416' "
        "role='img' font-family='sans-serif' font-size='13'>\n<title>" +
        escapeMarkup(plot.title) + "</title>\n<rect width='820' height='416' fill='white'/>\n";
    svg += text(kLeft, 26, "start", plot.title, " font-weight='bold'");
    svg += text((kLeft + kRight) / 2, kBottom + 40, "middle", plot.xLabel);
    svg += text(-(kTop + kBottom) / 2, 18, "middle", plot.yLabel, " transform='rotate(-90)'");
    svg += grid(x, y);
    for (size_t i = 0; i < plot.curves.size(); ++i)
        svg += curveWithLegend(plot.curves[i], i, x, y);
    return svg + "</svg>\n";
}

} // namespace xfacekit
