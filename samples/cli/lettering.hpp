// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_LETTERING_HPP
#define XFACE_CLI_LETTERING_HPP

#include <opencv2/core.hpp>

#include <string>

namespace cli {

/// Returns a BGR strip with the UTF-8 text in white, in letters about so many pixels high.
/// Beyond ASCII it needs OpenCV's freetype module and a font on the system, and otherwise shows question marks.
cv::Mat letter(const std::string& text, int height, const cv::Scalar& ground);

} // namespace cli

#endif
