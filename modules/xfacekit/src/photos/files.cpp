// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "files.hpp"

#include <opencv2/core.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>

namespace xfacekit {

std::string readFile(const std::string& file, std::uintmax_t maxMegabytes)
{
    std::error_code error;
    if (std::filesystem::is_other(file, error))
        CV_Error(cv::Error::StsBadArg, "not a regular file");
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
        CV_Error(cv::Error::StsError, error.message());
    if (size > maxMegabytes << 20)
        CV_Error(cv::Error::StsOutOfRange,
                 "larger than the limit of " + std::to_string(maxMegabytes) + " MB");

    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        CV_Error(cv::Error::StsError, std::generic_category().message(errno));
    return bytes;
}

} // namespace xfacekit
