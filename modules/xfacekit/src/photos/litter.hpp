// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_LITTER_HPP
#define XFACEKIT_LITTER_HPP

#include <filesystem>
#include <vector>

namespace xfacekit {

/// Takes out of a folder's entries what operating systems, file servers and cameras leave beside photos.
void removeLitter(std::vector<std::filesystem::path>& entries);

} // namespace xfacekit

#endif
