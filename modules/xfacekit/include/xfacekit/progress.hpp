// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PROGRESS_HPP
#define XFACEKIT_PROGRESS_HPP

#include <functional>

namespace xfacekit {

/// Takes the share of a job that is done, from 0 to 1, on the calling thread. It may throw to stop the job.
using ShowProgress = std::function<void(double share)>;

} // namespace xfacekit

#endif
