// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_RECOGNIZER_STATE_HPP
#define OPENCV_XFACE_RECOGNIZER_STATE_HPP

#include "pipeline/model.hpp"

#include <cfloat>
#include <map>
#include <string>

namespace cv::xface {

/// All that a recognizer saves.
struct RecognizerState
{
    std::shared_ptr<const Model> model;
    double threshold = DBL_MAX;
    std::map<int, std::string> labelInfo{};
    std::map<std::string, std::string> metadata{};

    Record toRecord() const;

    /// The state that a record holds, for the algorithm of the model given. Trusts nothing in the record.
    static RecognizerState fromRecord(const Record& record, const Model& algorithm);
};

} // namespace cv::xface

#endif
