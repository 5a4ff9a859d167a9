// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "jobs.hpp"

#include <opencv2/core/utility.hpp>

#include <algorithm>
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

void forEachInBatches(size_t count, const std::function<void(size_t)>& work,
                      const std::function<void(size_t)>& finish)
{
    // Enough to keep the threads busy to near the end of a batch, and few enough to show progress.
    constexpr size_t kBatchForEachThread = 16;
    const size_t batch = kBatchForEachThread * std::max(cv::getNumThreads(), 1);
    for (size_t begin = 0; begin < count; begin += batch)
    {
        const size_t end = std::min(begin + batch, count);
        // OpenCV runs a nested loop on one thread, and a single photo should have them all.
        if (end - begin == 1)
            work(begin);
        else
            runJobs(static_cast<int>(end - begin), [&](int offset) { work(begin + offset); });
        for (size_t index = begin; index < end; ++index)
            finish(index);
    }
}

ShowProgress partOf(const ShowProgress& whole, size_t index, size_t count)
{
    return [=](double share) {
        if (whole)
            whole((static_cast<double>(index) + share) / static_cast<double>(count));
    };
}

} // namespace xfacekit
