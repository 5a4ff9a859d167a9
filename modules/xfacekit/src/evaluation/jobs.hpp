// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_JOBS_HPP
#define XFACEKIT_JOBS_HPP

#include "xfacekit/load_faces.hpp"

namespace xfacekit {

/// Runs job(0) to job(count - 1) on all threads, each thread taking the next as it finishes one.
/// The first exception stops the jobs that have not begun, and is thrown again.
void runJobs(int count, const std::function<void(int)>& job, const ShowProgress& progress = {});

/// Returns the progress function for the `index`-th of `count` equal parts of a job.
ShowProgress partOf(const ShowProgress& whole, size_t index, size_t count);

} // namespace xfacekit

#endif
