// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_ANNOTATE_HPP
#define XFACE_CLI_ANNOTATE_HPP

#include "xfacekit/photo_recognizer.hpp"

namespace cli {

/// Draws each face's box and name on a BGR image.
void annotate(cv::Mat& image, const std::vector<xfacekit::Match>& faces);

} // namespace cli

#endif
