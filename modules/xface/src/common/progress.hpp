// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PROGRESS_HPP
#define OPENCV_XFACE_PROGRESS_HPP

#include <functional>

namespace cv::xface {

/// A share of a long job, which reports its work as it is done.
class Progress
{
public:
    /// Takes each finished share of the whole job, from any thread, and throws to cancel it.
    using Sink = std::function<void(double share)>;

    /// Reports to nobody.
    Progress() = default;

    /// The sink must outlive this object and its parts.
    explicit Progress(const Sink& sink) : sink_(&sink) {}

    /// A step that makes up a fraction of this share.
    Progress part(double fraction) const
    {
        Progress step = *this;
        step.share_ *= fraction;
        return step;
    }

    /// Reports that a further fraction of this share is done. Throws if the job was cancelled.
    void advance(double fraction = 1) const
    {
        if (sink_ != nullptr)
            (*sink_)(share_* fraction);
    }

private:
    const Sink* sink_ = nullptr;
    double share_ = 1;
};

} // namespace cv::xface

#endif
