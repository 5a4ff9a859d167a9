// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_TEXT_HPP
#define XFACEKIT_TEXT_HPP

#include <string>
#include <string_view>

namespace xfacekit {

/// The text without spaces, no-break spaces, tabs and line ends around it.
std::string trimmed(std::string_view text);

/// Unlike cv::toLowerCase(), also turns I into i in a Turkish locale.
std::string lowerAscii(std::string text);

bool isUtf8(std::string_view text);

/// Replaces each byte that is not UTF-8 by U+FFFD.
std::string asUtf8(std::string_view text);

} // namespace xfacekit

#endif
