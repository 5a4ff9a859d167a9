// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_SETTINGS_HPP
#define OPENCV_XFACE_NETWORK_SETTINGS_HPP

#include "learn/directions.hpp"
#include "opencv2/xface/networks.hpp"
#include "storage/record.hpp"

namespace cv::xface {

/// The two choices that tell the four networks apart, and the user's parameters.
struct NetworkSettings
{
    Norm norm;
    bool separable;
    face::NetworkParams params;
};

/// Throws StsOutOfRange, naming the parameter, its value and the rule that it breaks.
void checkSettings(const NetworkSettings& settings);

bool areEqual(face::NetworkParams first, face::NetworkParams second);

void putParams(Record& record, face::NetworkParams params);

/// The parameters still need checkSettings().
face::NetworkParams getParams(const Record& record);

} // namespace cv::xface

#endif
