// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_BATCHES_HPP
#define XFACEKIT_BATCHES_HPP

#include <cstddef>
#include <functional>

namespace xfacekit {

/// Calls `work` for each index below `count` on all threads, a batch at a time. After each batch it calls
/// `finish` for the batch's indices, in order and on the calling thread. Rethrows what either throws.
void forEachInBatches(size_t count, const std::function<void(size_t index)>& work,
                      const std::function<void(size_t index)>& finish);

} // namespace xfacekit

#endif
