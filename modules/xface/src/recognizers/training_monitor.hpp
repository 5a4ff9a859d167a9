// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_TRAINING_MONITOR_HPP
#define OPENCV_XFACE_TRAINING_MONITOR_HPP

#include "common/progress.hpp"

#include <atomic>
#include <functional>
#include <mutex>

namespace cv::xface {

/// Follows one training job at a time: tells the caller how far it is, and stops it on request.
class TrainingMonitor
{
public:
    using Callback = std::function<bool(double)>;

    /// Takes effect from the next job.
    void setCallback(const Callback& callback);

    /// Runs the job, and throws if it is cancelled at any moment before its end.
    void run(const std::function<void(Progress)>& job);

    /// True if the callback is running on this thread.
    bool isInCallback() const;

    double done() const { return done_; }
    void cancel() { cancelled_ = true; }

private:
    Callback callback() const;

    mutable std::mutex callbackMutex_;
    Callback callback_;
    std::atomic<double> done_{0};
    std::atomic<bool> cancelled_{false};
};

} // namespace cv::xface

#endif
