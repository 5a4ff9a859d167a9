// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_FILES_HPP
#define OPENCV_XFACE_STORAGE_FILES_HPP

// What files_posix.cpp and files_win32.cpp give the module alone, and what they have in common.

#include "opencv2/xface/detail/files.hpp"

#include <opencv2/core.hpp>
#include <zlib.h>

#include <chrono>
#include <filesystem>
#include <random>

namespace cv::face::detail {

/// On Windows a name is UTF-8. One that is not is in the ANSI code page, as for the rest of OpenCV.
std::filesystem::path pathOf(const std::string& filename);

/// Opens a file that may be gzipped, and that a save may be replacing. Returns null and sets errno if it cannot.
/// `size` is that of the file opened, though its name may soon lead to another.
gzFile openToRead(const std::filesystem::path& path, uint64_t& size);

constexpr std::string_view kDraftPrefix = ".xface-draft-";
constexpr std::chrono::milliseconds kLockPause(5);

inline std::string newDraftName()
{
    std::random_device random;
    return std::string(kDraftPrefix) + format("%08x%08x", random(), random());
}

inline bool isDraftName(std::string_view name)
{
    constexpr size_t kHexDigits = 16;
    return name.size() == kDraftPrefix.size() + kHexDigits && name.rfind(kDraftPrefix, 0) == 0 &&
           name.find_first_not_of("0123456789abcdef", kDraftPrefix.size()) == std::string_view::npos;
}

/// The file's own name may be as long as a name can be, and the file system may ignore its case.
inline std::string lockNameOf(const std::string& name)
{
    const std::string lower = toLowerCase(name);
    return format(".xface-lock-%08lx",
                  crc32(0, reinterpret_cast<const Bytef*>(lower.data()), static_cast<uInt>(lower.size())));
}

[[noreturn]] inline void refuseWriting(const std::string& filename, const std::string& reason)
{
    CV_Error(Error::StsError, "Cannot write '" + filename + "': " + reason);
}

[[noreturn]] inline void refuseSecondLock(const std::string& filename)
{
    CV_Error(Error::StsError, filename + " is being changed by this call, which saves it at the end");
}

} // namespace cv::face::detail

#endif
