// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FILE_NAMES_HPP
#define XFACEKIT_FILE_NAMES_HPP

#include "xfacekit/photo_list.hpp"

namespace xfacekit {

/// Takes each photo's person from its file's name, and skips the files whose names give none.
/// Throws if labels and names do not pair one to one.
PhotoList nameByFileNames(const std::vector<std::string>& files);

} // namespace xfacekit

#endif
