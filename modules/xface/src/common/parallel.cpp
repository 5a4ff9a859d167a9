// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "opencv2/xface/detail/parallel.hpp"

#include <opencv2/core/utility.hpp>

#include <atomic>
#include <exception>
#include <mutex>

namespace cv::face::detail {

void forEachIndex(int count, const std::function<void(int)>& body)
{
    // OpenCV runs a nested loop on one thread, and a single job should have them all.
    if (count == 1)
        return body(0);
    std::mutex failureMutex;
    std::exception_ptr failure;
    std::atomic<int> failedIndex{count};
    std::atomic<int> next{0};
    parallel_for_(Range(0, std::min(count, std::max(getNumThreads(), 1))), [&](const Range&) {
        for (int index = next++; index < failedIndex; index = next++)
        {
            try
            {
                body(index);
            }
            catch (...)
            {
                const std::lock_guard<std::mutex> lock(failureMutex);
                if (index < failedIndex)
                {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace cv::face::detail
