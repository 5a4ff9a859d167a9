// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_MODEL_FILE_HPP
#define OPENCV_XFACE_STORAGE_MODEL_FILE_HPP

#include "opencv2/xface/detail/files.hpp"
#include "record.hpp"

#include <string>

// A file name is taken as it stands, but for OpenCV's "?base64" suffix, which is dropped.

namespace cv::xface {

/// Replaces the file atomically with one that FileStorage can read, and that is the same on every machine.
/// The name's ending chooses XML, JSON or, failing those, YAML, and then ".gz" compresses it.
void writeModelFile(const std::string& filename, const std::string& algorithm, const Record& record,
                    face::detail::SaveMode mode = face::detail::SaveMode::kKeepAccess);

/// Reads a model whatever its file's name ends in. Safe on any file.
Record readModelFile(const std::string& filename, const std::string& algorithm);

/// Reads only the name of a saved model's algorithm.
std::string readModelAlgorithm(const std::string& filename);

[[noreturn]] void refuseModelFile(Error::Code code, const std::string& filename, const std::string& reason);

} // namespace cv::xface

#endif
