// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_SOURCE_KIND_HPP
#define XFACEKIT_VIDEO_SOURCE_KIND_HPP

#include <string>

namespace xfacekit {

enum class SourceKind
{
    File, ///< Which may be missing
    Pipe,
    Address,
    Camera
};

/// A file's name comes first, even if it reads as a number or an address.
SourceKind kindOf(const std::string& source);

} // namespace xfacekit

#endif
