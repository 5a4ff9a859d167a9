// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "parallel.hpp"

#include <opencv2/core/utility.hpp>

#include <atomic>
#include <exception>
#include <mutex>

namespace cv::xface {

void forEachIndex(int count, const std::function<void(int)>& body, Progress progress)
{
    std::mutex failureMutex;
    std::exception_ptr failure;
    std::atomic<int> failedIndex{count};
    parallel_for_(Range(0, count), [&](const Range& range) {
        for (int index = range.start; index < range.end && index < failedIndex; ++index)
        {
            try
            {
                body(index);
                progress.advance(1.0 / count);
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

} // namespace cv::xface
