// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PERF_LIMITS_HPP
#define OPENCV_XFACE_PERF_LIMITS_HPP

#include <cstddef>
#include <cstdint>

namespace cv::xface {

/// Loops that do nothing but a kernel's one essential operation. Each returns how many of them it did.
struct Limits
{
    const char* instructionSet;
    double (*fractionProducts)();
    double (*byteProducts)();
    double (*smallByteProducts)();
    double (*floatProducts)();
    double (*increments)();
    double (*bytesRead)(const std::uint8_t* data, std::size_t size);
};

/// Adds the loops of one instruction set when the program starts.
bool offerLimits(const Limits* limits);

} // namespace cv::xface

#endif
