// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "atomic_file.hpp"

#include <opencv2/core.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace cv::xface {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kWriteBufferBytes = 1 << 17;
constexpr int kMaxLinks = 40;

/// Also follows a link whose target does not exist yet.
fs::path followLinks(fs::path path)
{
    std::error_code error;
    for (int links = 0; links < kMaxLinks && fs::is_symlink(path, error); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

/// Where the group cannot be kept, its rights must not pass to another.
bool copyAccess(const struct stat& old, int descriptor)
{
    const bool keptGroup = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    const mode_t mode = old.st_mode & (keptGroup ? 0777 : 0707);
    // File systems such as FAT have no permissions to set.
    return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

/// Makes a rename last. It has already happened, so a file system that cannot do this is no failure.
void syncFolder(const fs::path& folder)
{
    const int descriptor = ::open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
    {
        fsync(descriptor);
        close(descriptor);
    }
}

} // namespace

AtomicFile::AtomicFile(const std::string& filename, bool compress)
    : filename_(filename), target_(followLinks(filename))
{
    try
    {
        open(compress);
    }
    catch (...)
    {
        discard();
        throw;
    }
}

AtomicFile::~AtomicFile()
{
    discard();
}

void AtomicFile::open(bool compress)
{
    struct stat old = {};
    const bool exists = stat(target_.c_str(), &old) == 0;
    check(exists || errno == ENOENT);
    if (exists && !S_ISREG(old.st_mode))
        fail("It is not a regular file");
    check(!exists || faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) == 0);

    std::random_device random;
    const fs::path draft = target_.parent_path() / format(".xface-%08x%08x.tmp", random(), random());
    descriptor_ = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    check(descriptor_ >= 0);
    draft_ = draft;
    check(!exists || copyAccess(old, descriptor_));

    // The stream closes its own descriptor, and ours is still needed to reach the disk.
    // Models hold few repeats but runs, so zlib's run-length mode is both the fastest and the smallest.
    stream_ = gzdopen(fcntl(descriptor_, F_DUPFD_CLOEXEC, 0), compress ? "wbR" : "wbT");
    check(stream_ != nullptr);
    gzbuffer(stream_, kWriteBufferBytes);
}

void AtomicFile::write(std::string_view text)
{
    check(gzfwrite(text.data(), 1, text.size(), stream_) == text.size());
}

void AtomicFile::commit()
{
    check(gzclose(std::exchange(stream_, nullptr)) == Z_OK);
    check(fsync(descriptor_) == 0);
    check(close(std::exchange(descriptor_, -1)) == 0);
    check(::rename(draft_.c_str(), target_.c_str()) == 0);
    draft_.clear();
    syncFolder(target_.parent_path());
}

void AtomicFile::discard() noexcept
{
    if (stream_ != nullptr)
        gzclose(stream_);
    if (descriptor_ >= 0)
        close(descriptor_);
    if (!draft_.empty())
        unlink(draft_.c_str());
}

void AtomicFile::check(bool succeeded) const
{
    if (!succeeded)
        fail(std::generic_category().message(errno));
}

void AtomicFile::fail(const std::string& reason) const
{
    CV_Error(Error::StsError, "Cannot write '" + filename_ + "': " + reason);
}

} // namespace cv::xface
