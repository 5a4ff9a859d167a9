// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_USER_TEXT_HPP
#define XFACEKIT_USER_TEXT_HPP

#include <string>
#include <string_view>

namespace xfacekit {

/// Gives U+FFFD for each byte that is not UTF-8.
std::u32string decodeUtf8(std::string_view text);

/// Replaces control characters by question marks, so that a name can neither steer a terminal, start a line
/// nor reverse the text after it.
std::string printable(std::string_view text);

} // namespace xfacekit

#endif
