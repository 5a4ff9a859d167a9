// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_JOBS_HPP
#define XFACEKIT_JOBS_HPP

#include "xfacekit/progress.hpp"

#include <cstddef>

namespace xfacekit {

/// Runs job(0) to job(count - 1) on all threads, each thread taking the next as it finishes one.
/// The first exception stops the jobs that have not begun, and is thrown again.
void runJobs(int count, const std::function<void(int)>& job, const ShowProgress& progress = {});

/// Calls `work` for each index below `count` on all threads, a batch at a time. After each batch it calls
/// `finish` for the batch's indices, in order and on the calling thread. Rethrows what either throws.
void forEachInBatches(size_t count, const std::function<void(size_t index)>& work,
                      const std::function<void(size_t index)>& finish);

/// Returns the progress function for the `index`-th of `count` equal parts of a job.
ShowProgress partOf(const ShowProgress& whole, size_t index, size_t count);

} // namespace xfacekit

#endif
