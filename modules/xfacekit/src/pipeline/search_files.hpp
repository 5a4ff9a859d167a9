// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_SEARCH_FILES_HPP
#define XFACEKIT_SEARCH_FILES_HPP

#include "xfacekit/face_finder.hpp"

#include <functional>

namespace xfacekit {

/// Calls `work` for each index below `count` on all threads, a batch at a time. After each batch it calls
/// `finish` for the batch's indices, in order and on the calling thread. Rethrows what either throws.
void forEachInBatches(size_t count, const std::function<void(size_t index)>& work,
                      const std::function<void(size_t index)>& finish);

struct SearchedFile
{
    std::vector<Face> faces;
    std::string error; ///< Why the file could not be read, or empty
};

SearchedFile searchFile(const FaceFinder& finder, const std::string& file);

} // namespace xfacekit

#endif
