// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "files.hpp"

#include "text.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/core.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>

namespace xfacekit {

void checkFileSize(std::uintmax_t bytes, std::uintmax_t maxMegabytes)
{
    if (bytes > maxMegabytes << 20)
        CV_Error(cv::Error::StsOutOfRange,
                 "larger than the limit of " + std::to_string(maxMegabytes) + " MB");
}

std::string readFile(const std::string& file, std::uintmax_t maxMegabytes)
{
    std::error_code error;
    if (std::filesystem::is_other(utf8Path(file), error))
        CV_Error(cv::Error::StsBadArg, "not a regular file");
    const std::uintmax_t size = std::filesystem::file_size(utf8Path(file), error);
    if (error)
        CV_Error(cv::Error::StsError, error.message());
    checkFileSize(size, maxMegabytes);

    std::string bytes(size, '\0');
    if (!std::ifstream(utf8Path(file), std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(size)))
        CV_Error(cv::Error::StsError, std::generic_category().message(errno));
    return bytes;
}

bool hasPhotoEnding(const std::string& path)
{
    static const std::set<std::string> kEndings = {"avif", "bmp", "gif",  "heic", "heif", "hif", "jfif",
                                                   "jp2",  "jpe", "jpeg", "jpg",  "pbm",  "pgm", "png",
                                                   "pnm",  "ppm", "tif",  "tiff", "webp"};
    const size_t dot = path.rfind('.');
    return dot != std::string::npos && kEndings.contains(lowerAscii(path.substr(dot + 1)));
}

} // namespace xfacekit
