// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PLOT_HPP
#define XFACEKIT_PLOT_HPP

#include <opencv2/core/types.hpp>

#include <string>
#include <vector>

namespace xfacekit {

struct Curve
{
    std::string name;
    std::vector<cv::Point2d> points; ///< Those that are not finite are left out
};

struct Plot
{
    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::vector<Curve> curves;
};

/// Draws a line plot with a legend, as an SVG element that is also a complete file.
std::string toSvg(const Plot& plot);

} // namespace xfacekit

#endif
