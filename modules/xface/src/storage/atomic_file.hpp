// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_ATOMIC_FILE_HPP
#define OPENCV_XFACE_STORAGE_ATOMIC_FILE_HPP

#include <zlib.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace cv::xface {

/// New contents for a file, which take its place whole or not at all, even across a crash or a power cut.
///
/// An existing file keeps its permissions and, as far as the system allows, its owner and group. A symbolic
/// link stays, and its target is replaced. Every failure throws StsError with the system's reason.
/// Drafts that killed processes left in the same folder are deleted.
class AtomicFile
{
public:
    AtomicFile(const std::string& filename, bool compress);

    /// Discards the contents unless they were committed.
    ~AtomicFile();

    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view text);
    void commit();

private:
    void open(bool compress);
    void discard() noexcept;
    void check(bool succeeded) const;
    [[noreturn]] void fail(const std::string& reason) const;

    std::string filename_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    int descriptor_ = -1;
    gzFile stream_ = nullptr;
};

} // namespace cv::xface

#endif
