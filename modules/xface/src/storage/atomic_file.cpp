// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "atomic_file.hpp"

#include <opencv2/core.hpp>

#include <fcntl.h>
#include <sys/file.h>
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
constexpr std::string_view kDraftPrefix = ".xface-draft-";
constexpr size_t kDraftDigits = 16;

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

bool hasDraftName(const fs::path& path)
{
    const std::string name = path.filename().string();
    return name.size() == kDraftPrefix.size() + kDraftDigits && name.rfind(kDraftPrefix, 0) == 0 &&
           name.find_first_not_of("0123456789abcdef", kDraftPrefix.size()) == std::string::npos;
}

/// A draft is locked before anything goes into it, so one with contents and no lock has lost its process.
/// Another user's folder is left alone, since they could swap a link into it.
bool isAbandoned(const fs::path& draft)
{
    const int descriptor = ::open(draft.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status = {};
    std::error_code error;
    const bool abandoned = fstat(descriptor, &status) == 0 &&
                           (S_ISREG(status.st_mode) || status.st_uid == geteuid()) &&
                           !fs::is_empty(draft, error) && !error && flock(descriptor, LOCK_SH | LOCK_NB) == 0;
    close(descriptor);
    return abandoned;
}

/// Such drafts may hold people who have since been removed from the model.
void deleteAbandonedDrafts(const fs::path& folder)
{
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end;
         entry.increment(error))
        if (hasDraftName(entry->path()) && isAbandoned(entry->path()))
            fs::remove_all(entry->path(), ignored);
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

    // A caller may make its file in a folder that is itself a draft, and move it out afterwards.
    const fs::path folder = target_.parent_path();
    deleteAbandonedDrafts(hasDraftName(folder) ? folder.parent_path() : folder);
    std::random_device random;
    const fs::path draft = folder / (std::string(kDraftPrefix) + format("%08x%08x", random(), random()));
    descriptor_ = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    check(descriptor_ >= 0);
    draft_ = draft;
    flock(descriptor_, LOCK_EX | LOCK_NB); // Where there are no locks, no draft counts as abandoned
    check(!exists || copyAccess(old, descriptor_));

    // The stream closes its own descriptor, and ours is still needed for the lock and to reach the disk.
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
