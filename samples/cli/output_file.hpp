// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_OUTPUT_FILE_HPP
#define XFACE_CLI_OUTPUT_FILE_HPP

#include <xfacekit/utf8_path.hpp>

#include <opencv2/core.hpp>

#include <filesystem>

namespace cli {

/// Throws if the output is one of the other files of the command line, under any name.
inline void refuseToOverwrite(const std::string& output, const std::vector<std::string>& others)
{
    namespace fs = std::filesystem;
    const fs::path path = xfacekit::utf8Path(output);
    std::error_code missing;
    for (const std::string& other : others)
        if (xfacekit::utf8Path(other).lexically_normal() == path.lexically_normal() ||
            fs::equivalent(xfacekit::utf8Path(other), path, missing))
            CV_Error(cv::Error::StsBadArg, "the output would overwrite " + other);
}

} // namespace cli

#endif
