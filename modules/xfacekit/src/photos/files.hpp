// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FILES_HPP
#define XFACEKIT_FILES_HPP

#include <cstdint>
#include <string>

namespace xfacekit {

/// Throws if so many bytes are past the limit.
void checkFileSize(std::uintmax_t bytes, std::uintmax_t maxMegabytes);

/// Reads a whole file of at most so many megabytes. Throws the reason, without the file's name.
std::string readFile(const std::string& file, std::uintmax_t maxMegabytes);

/// True for a path that ends like a photo's, such as .jpg or .PNG.
bool hasPhotoEnding(const std::string& path);

} // namespace xfacekit

#endif
