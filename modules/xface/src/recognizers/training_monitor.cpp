// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "training_monitor.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <utility>

namespace cv::xface {
namespace {

/// Keeps a slow callback, such as one that draws, from slowing the job.
constexpr double kReportStep = 0.002;

/// Only the end of a job reports 1.
constexpr double kAlmostDone = 0.999;

/// The monitor whose callback this thread is running.
thread_local const TrainingMonitor* reporting = nullptr;

class Reporting
{
public:
    explicit Reporting(const TrainingMonitor* monitor) : outer_(std::exchange(reporting, monitor)) {}
    ~Reporting() { reporting = outer_; }
    Reporting(const Reporting&) = delete;
    Reporting& operator=(const Reporting&) = delete;

private:
    const TrainingMonitor* outer_;
};

} // namespace

bool TrainingMonitor::isInCallback() const
{
    return reporting == this;
}

void TrainingMonitor::setCallback(const Callback& callback)
{
    const std::lock_guard<std::mutex> lock(callbackMutex_);
    callback_ = callback;
}

TrainingMonitor::Callback TrainingMonitor::callback() const
{
    const std::lock_guard<std::mutex> lock(callbackMutex_);
    return callback_;
}

void TrainingMonitor::run(const std::function<void(Progress)>& job)
{
    const Callback tell = callback();
    double nextReport = 0;
    const auto reach = [&](double share) {
        done_ = share;
        if (tell && !cancelled_ && share >= nextReport)
        {
            nextReport = std::min(share + kReportStep, 1.0);
            const Reporting mark(this);
            if (!tell(share))
                cancel();
        }
        if (cancelled_)
            CV_Error(Error::StsError, "Training was cancelled, and the model is unchanged");
    };

    std::mutex reportMutex;
    const Progress::Sink sink = [&](double share) {
        const std::lock_guard<std::mutex> lock(reportMutex);
        reach(std::min(done_ + share, kAlmostDone));
    };

    cancelled_ = false;
    reach(0);
    job(Progress(sink));
    reach(1);
}

} // namespace cv::xface
