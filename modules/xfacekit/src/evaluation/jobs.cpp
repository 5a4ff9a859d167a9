// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "jobs.hpp"

#include <atomic>
#include <exception>
#include <thread>

namespace xfacekit {

void runJobs(int count, const std::function<void(int)>& job, const ShowProgress& progress)
{
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> next = 0;
    std::atomic<int> done = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    cv::parallel_for_({0, std::min(count, std::max(cv::getNumThreads(), 1))}, [&](const cv::Range&) {
        try
        {
            for (int index = next++; index < count && !failed; index = next++)
            {
                job(index);
                const double share = static_cast<double>(++done) / count;
                if (progress && std::this_thread::get_id() == caller)
                    progress(share);
            }
        }
        catch (...)
        {
            if (!failed.exchange(true))
                failure = std::current_exception();
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

ShowProgress partOf(const ShowProgress& whole, size_t index, size_t count)
{
    return [=](double share) {
        if (whole)
            whole((static_cast<double>(index) + share) / static_cast<double>(count));
    };
}

} // namespace xfacekit
