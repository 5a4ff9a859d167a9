// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_JOBS_HPP
#define XFACEKIT_JOBS_HPP

#include "xfacekit/progress.hpp"

#include <cstddef>

namespace xfacekit {

/// Runs the module's parallel loop, and shows its progress on the calling thread.
void runJobs(int count, const std::function<void(int)>& job, const ShowProgress& progress = {});

/// Returns the progress function for the `index`-th of `count` equal parts of a job.
ShowProgress partOf(const ShowProgress& whole, size_t index, size_t count);

} // namespace xfacekit

#endif
