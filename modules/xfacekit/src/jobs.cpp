// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "jobs.hpp"

#include <opencv2/xface/detail/parallel.hpp>

#include <atomic>
#include <thread>

namespace xfacekit {

void runJobs(int count, const std::function<void(int)>& job, const ShowProgress& progress)
{
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> done = 0;
    cv::face::detail::forEachIndex(count, [&](int index) {
        job(index);
        const double share = static_cast<double>(++done) / count;
        if (progress && std::this_thread::get_id() == caller)
            progress(share);
    });
}

ShowProgress partOf(const ShowProgress& whole, size_t index, size_t count)
{
    return [=](double share) {
        if (whole)
            whole((static_cast<double>(index) + share) / static_cast<double>(count));
    };
}

} // namespace xfacekit
