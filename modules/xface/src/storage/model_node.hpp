// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_MODEL_NODE_HPP
#define OPENCV_XFACE_STORAGE_MODEL_NODE_HPP

#include "record.hpp"

#include <string>

namespace cv::xface {

/// Writes a model's fields into the map that the caller has open.
void writeModelNode(FileStorage& storage, const std::string& algorithm, const Record& record);

/// Reads a model from the map that holds its fields, or from the root of a saved file.
Record readModelNode(const FileNode& node, const std::string& algorithm);

} // namespace cv::xface

#endif
