// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "batches.hpp"

#include <opencv2/core/utility.hpp>

#include <algorithm>
#include <exception>
#include <vector>

namespace xfacekit {
namespace {

/// Enough to keep the threads busy to near the end of a batch, and few enough to show progress.
constexpr size_t kBatchForEachThread = 16;

} // namespace

void forEachInBatches(size_t count, const std::function<void(size_t)>& work,
                      const std::function<void(size_t)>& finish)
{
    const size_t batch = kBatchForEachThread * std::max(cv::getNumThreads(), 1);
    for (size_t begin = 0; begin < count; begin += batch)
    {
        std::vector<std::exception_ptr> errors(std::min(batch, count - begin));
        const auto workOn = [&](const cv::Range& range) {
            for (int offset = range.start; offset < range.end; ++offset)
            {
                try
                {
                    work(begin + offset);
                }
                catch (...)
                {
                    errors[offset] = std::current_exception();
                }
            }
        };
        // OpenCV runs a nested loop on one thread, and a single photo should have them all.
        if (errors.size() == 1)
            workOn({0, 1});
        else
            cv::parallel_for_(cv::Range(0, static_cast<int>(errors.size())), workOn);
        for (size_t offset = 0; offset < errors.size(); ++offset)
        {
            if (errors[offset])
                std::rethrow_exception(errors[offset]);
            finish(begin + offset);
        }
    }
}

} // namespace xfacekit
