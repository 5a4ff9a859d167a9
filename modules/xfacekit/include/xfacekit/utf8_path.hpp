// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_UTF8_PATH_HPP
#define XFACEKIT_UTF8_PATH_HPP

#include <filesystem>
#include <string_view>

namespace xfacekit {

/// The path of a name in UTF-8, which on Windows path's own constructor would take in the code page.
std::filesystem::path utf8Path(std::string_view name);

} // namespace xfacekit

#endif
