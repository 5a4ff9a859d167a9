// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_JPEG_HEADER_HPP
#define XFACEKIT_JPEG_HEADER_HPP

#include <opencv2/core.hpp>

#include <optional>
#include <string_view>

namespace xfacekit {

/// Returns a JPEG's size as stored, or nothing for another format. OpenCV cannot tell it without decoding.
/// Throws if the file is cut short, which OpenCV's decoder would fill in silently.
std::optional<cv::Size> jpegSize(std::string_view bytes);

} // namespace xfacekit

#endif
