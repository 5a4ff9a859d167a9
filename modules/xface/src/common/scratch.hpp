// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCRATCH_HPP
#define OPENCV_XFACE_SCRATCH_HPP

#include "kernels/kernels.hpp"

#include <opencv2/core/utility.hpp>

#include <vector>

namespace cv::xface {

/// Memory that a hot path keeps from call to call, as a thread_local. It is aligned for the widest vectors.
template <typename T>
class Scratch
{
public:
    /// At least count elements, which hold zeros or whatever was left in them.
    T* get(size_t count)
    {
        if (storage_.size() < count + kVectorBytes)
            storage_.resize(count + kVectorBytes);
        return alignPtr(storage_.data(), kVectorBytes);
    }

private:
    std::vector<T> storage_;
};

} // namespace cv::xface

#endif
