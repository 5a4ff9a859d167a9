// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/utf8_path.hpp"

namespace xfacekit {

std::filesystem::path utf8Path(std::string_view name)
{
    return std::u8string(name.begin(), name.end());
}

} // namespace xfacekit
