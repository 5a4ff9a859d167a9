// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef _WIN32

#include "files.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <sys/acl.h>
#endif

#include <cerrno>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

namespace cv::face::detail {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;
#if defined(__linux__)
constexpr const char* kAccessList = "system.posix_acl_access";
#endif

void checkCall(bool succeeded, const std::string& filename)
{
    if (!succeeded)
        refuseWriting(filename, std::generic_category().message(errno));
}

} // namespace

/// An open file, or none if opening failed. One that the flags create is private.
class Descriptor
{
public:
    Descriptor(const fs::path& path, int flags, mode_t mode = 0600)
        : number_(open(path.c_str(), flags | O_CLOEXEC, mode))
    {
    }

    ~Descriptor()
    {
        if (isOpen())
            close(number_);
    }

    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    bool isOpen() const { return number_ >= 0; }
    operator int() const { return number_; }

private:
    int number_;
};

namespace {

/// Which thread uses which draft or lock file. fcntl()'s locks do not pass to a child, as flock()'s would.
/// But they belong to the whole process, and end when any of its threads closes the file.
class Claims
{
public:
    static Claims& ofProcess()
    {
        static Claims claims;
        return claims;
    }

    /// Returns the thread that has the file already, or else claims it.
    std::optional<std::thread::id> claim(const fs::path& path)
    {
        const std::lock_guard lock(mutex_);
        const auto [entry, isNew] = owners_.emplace(path, std::this_thread::get_id());
        return isNew ? std::nullopt : std::optional(entry->second);
    }

    /// Runs `last` and gives the file up, unless it is a parent process that has it.
    template <typename Last>
    void release(const fs::path& path, Last last)
    {
        const std::lock_guard lock(mutex_);
        if (owners_.erase(path) != 0)
            last();
    }

private:
    Claims()
    {
        pthread_atfork([] { ofProcess().mutex_.lock(); }, [] { ofProcess().mutex_.unlock(); },
                       [] {
                           ofProcess().owners_.clear();
                           ofProcess().mutex_.unlock();
                       });
    }

    std::mutex mutex_;
    std::map<fs::path, std::thread::id> owners_;
};

/// One byte far beyond the contents, so that where locks are mandatory this one stops no reader.
struct flock lockRange()
{
    struct flock range = {};
    range.l_type = F_WRLCK;
    range.l_whence = SEEK_SET;
    range.l_start = std::numeric_limits<off_t>::max() / 2;
    range.l_len = 1;
    return range;
}

bool tryLock(int descriptor)
{
    struct flock range = lockRange();
    return fcntl(descriptor, F_SETLK, &range) == 0;
}

/// Gives one spelling for each file. Also follows a link whose target does not exist yet.
fs::path resolve(const std::string& filename)
{
    std::error_code error;
    fs::path path = filename;
    for (int links = 0; links < kMaxLinks && fs::is_symlink(path, error); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    const fs::path folder = fs::canonical(path.parent_path() / ".", error);
    if (error)
        refuseWriting(filename, error.message());
    return folder / path.filename();
}

/// Returns whether the group was kept. Only root may give a file away.
bool copyOwner(const struct stat& old, int descriptor)
{
    return fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
           fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
}

/// Removes the access list that a new file or folder got from its parent. On macOS, no mode limits that list.
void dropInheritedAccess([[maybe_unused]] int descriptor)
{
#if defined(__linux__)
    fremovexattr(descriptor, kAccessList);
#elif defined(__APPLE__)
    const acl_t empty = acl_init(0);
    acl_set_fd_np(descriptor, empty, ACL_TYPE_EXTENDED);
    acl_free(empty);
#endif
}

/// Where the group cannot be kept, its rights must not pass to another.
bool copyAccess([[maybe_unused]] const fs::path& path, const struct stat& old, int descriptor)
{
    dropInheritedAccess(descriptor);
    const bool keptGroup = copyOwner(old, descriptor);
#if defined(__linux__)
    // A list is a version of 4 bytes, then entries of 8 that start with a tag and the rights.
    constexpr char kOwningGroupTag = 4;
    std::string list(size_t{1} << 16, '\0');
    if (const ssize_t size = getxattr(path.c_str(), kAccessList, list.data(), list.size()); size > 0)
    {
        for (ssize_t entry = 4; entry < size && !keptGroup; entry += 8)
            if (list[entry] == kOwningGroupTag)
                list[entry + 2] = 0;
        return fsetxattr(descriptor, kAccessList, list.data(), size, 0) == 0; // This sets the mode too
    }
#elif defined(__APPLE__)
    if (const acl_t list = acl_get_file(path.c_str(), ACL_TYPE_EXTENDED))
    {
        const bool copied = acl_set_fd_np(descriptor, list, ACL_TYPE_EXTENDED) == 0;
        acl_free(list);
        if (!copied)
            return false;
    }
#endif
    // File systems such as FAT have no permissions to set.
    return fchmod(descriptor, old.st_mode & (keptGroup ? 0777 : 0707)) == 0 || errno == EPERM ||
           errno == ENOTSUP;
}

/// Describes the file that is about to be replaced, if there is one. Throws if it may not be.
std::optional<struct stat> replaceable(const fs::path& path, const std::string& filename)
{
    struct stat old = {};
    if (stat(path.c_str(), &old) != 0)
    {
        checkCall(errno == ENOENT, filename);
        return std::nullopt;
    }
    if (!S_ISREG(old.st_mode))
        refuseWriting(filename, "It is not a regular file");
    checkCall(faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0, filename);
    return old;
}

/// A draft is locked before anything goes into it, so one with contents and no lock has lost its process.
bool isAbandoned(const fs::path& draft)
{
    const Descriptor file(draft, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    struct stat status = {};
    struct flock range = lockRange();
    return file.isOpen() && fstat(file, &status) == 0 && status.st_size > 0 &&
           fcntl(file, F_GETLK, &range) == 0 && range.l_type == F_UNLCK;
}

/// Such drafts may hold people who have since been removed from the model.
void deleteAbandonedDrafts(const fs::path& folder)
{
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    {
        const fs::path& path = entry->path();
        if (isDraftName(path.filename().native()) && !Claims::ofProcess().claim(path))
            Claims::ofProcess().release(path, [&] { return isAbandoned(path) && unlink(path.c_str()) == 0; });
    }
}

/// Returns once the contents would survive a power cut.
bool flushToDisk(int descriptor)
{
#ifdef F_FULLFSYNC
    // On macOS, fsync() stops at the drive's cache. Some file systems, such as SMB, offer no more than that.
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(descriptor) == 0;
}

/// Unlike rename(), fails with EEXIST if the name is taken.
bool moveToFreeName(const fs::path& from, const fs::path& to)
{
    if (link(from.c_str(), to.c_str()) == 0)
        return unlink(from.c_str()) == 0;
    // File systems such as FAT have no links.
    if (errno != EEXIST && access(to.c_str(), F_OK) != 0)
        return rename(from.c_str(), to.c_str()) == 0;
    errno = EEXIST;
    return false;
}

} // namespace

/// A hidden file that this thread has claimed, and that it deletes unless it was moved or never its own.
struct ClaimedFile
{
    fs::path path;
    std::optional<Descriptor> descriptor;
    bool owned = false;

    ~ClaimedFile()
    {
        Claims::ofProcess().release(path, [&] {
            if (owned)
                unlink(path.c_str());
            descriptor.reset();
        });
    }
};

struct AtomicFile::Impl
{
    std::string filename;
    SaveMode mode = SaveMode::kKeepAccess;
    fs::path target;
    ClaimedFile draft;
};

AtomicFile::AtomicFile(const std::string& filename, SaveMode mode) : impl(std::make_unique<Impl>())
{
    impl->filename = filename;
    impl->mode = mode;
    const fs::path& target = impl->target = resolve(filename);
    const std::optional<struct stat> old = replaceable(target, filename);
    deleteAbandonedDrafts(target.parent_path());

    ClaimedFile& draft = impl->draft;
    draft.path = target.parent_path() / newDraftName();
    Claims::ofProcess().claim(draft.path);
    const bool keepsAccess = mode == SaveMode::kKeepAccess;
    const Descriptor& file =
        draft.descriptor.emplace(draft.path, O_WRONLY | O_CREAT | O_EXCL, keepsAccess && !old ? 0666 : 0600);
    checkCall(file.isOpen(), filename);
    draft.owned = true;
    tryLock(file); // Where there are no locks, no draft counts as abandoned
    if (!keepsAccess)
        dropInheritedAccess(file);
    if (old && keepsAccess)
        checkCall(copyAccess(target, *old, file), filename);
    else if (old)
        copyOwner(*old, file);
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(const void* bytes, size_t count)
{
    for (size_t done = 0; done < count;)
    {
        const ssize_t step =
            ::write(*impl->draft.descriptor, static_cast<const char*>(bytes) + done, count - done);
        checkCall(step >= 0 || errno == EINTR, impl->filename);
        done += std::max<ssize_t>(step, 0);
    }
}

void AtomicFile::commit()
{
    ClaimedFile& draft = impl->draft;
    checkCall(flushToDisk(*draft.descriptor), impl->filename);
    checkCall(impl->mode == SaveMode::kPrivateNew ? moveToFreeName(draft.path, impl->target)
                                                  : rename(draft.path.c_str(), impl->target.c_str()) == 0,
              impl->filename);
    draft.owned = false;
    // This makes the new name last. The file is in place already, so a failure here is none of the save's.
    flushToDisk(Descriptor(impl->target.parent_path(), O_RDONLY));
}

struct FileLock::Impl : ClaimedFile
{
};

FileLock::FileLock(const std::string& filename) : impl(std::make_unique<Impl>())
{
    const fs::path target = resolve(filename);
    const std::optional<struct stat> old = replaceable(target, filename);
    const fs::path path = target.parent_path() / lockNameOf(target.filename());
    while (const std::optional<std::thread::id> owner = Claims::ofProcess().claim(path))
    {
        if (*owner == std::this_thread::get_id())
            refuseSecondLock(filename);
        std::this_thread::sleep_for(kLockPause);
    }
    impl->path = path;

    // Another user's new lock file is closed to us until they have given it the model's permissions.
    for (int patience = 200;; std::this_thread::sleep_for(kLockPause))
    {
        std::optional<Descriptor>& file = impl->descriptor;
        if (!file.emplace(path, O_WRONLY | O_CREAT | O_EXCL).isOpen())
        {
            checkCall(errno == EEXIST, filename);
            if (!file.emplace(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK).isOpen())
            {
                checkCall(errno == ENOENT || (errno == EACCES && --patience > 0), path.string());
                continue;
            }
        }
        else if (old)
            copyAccess(target, *old, *file);
        if (!tryLock(*file))
        {
            checkCall(errno == EAGAIN || errno == EACCES || errno == EINTR, filename);
            continue;
        }
        // The last holder deleted the file, so this lock counts only if it is on the one that has the name now.
        struct stat locked = {};
        struct stat named = {};
        impl->owned =
            fstat(*file, &locked) == 0 && stat(path.c_str(), &named) == 0 && named.st_ino == locked.st_ino;
        if (impl->owned)
            return;
    }
}

FileLock::~FileLock() = default;

bool createPrivateFile(const std::string& filename)
{
    const Descriptor file(filename, O_WRONLY | O_CREAT | O_EXCL);
    checkCall(file.isOpen() || errno == EEXIST, filename);
    if (file.isOpen())
        dropInheritedAccess(file);
    return file.isOpen();
}

void createPrivateFolders(const std::string& folder)
{
    fs::path path;
    std::error_code ignored;
    for (const fs::path& part : fs::path(folder))
    {
        if (mkdir((path /= part).c_str(), 0700) == 0)
        {
            dropInheritedAccess(Descriptor(path, O_RDONLY));
            continue;
        }
        const int error = errno == EEXIST ? ENOTDIR : errno;
        if (!fs::is_directory(path, ignored))
            refuseWriting(folder, std::generic_category().message(error));
    }
}

std::string fileVersion(const std::string& filename)
{
    // A save makes a new file, so the inode differs even where the size and the clock's tick do not.
    struct stat status = {};
    if (stat(filename.c_str(), &status) != 0)
        return {};
    std::error_code ignored;
    const auto time = static_cast<int64_t>(fs::last_write_time(filename, ignored).time_since_epoch().count());
    return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' + std::to_string(time);
}

std::filesystem::path pathOf(const std::string& filename)
{
    return filename;
}

gzFile openToRead(const std::filesystem::path& path, uint64_t& size)
{
    const Descriptor file(path, O_RDONLY);
    struct stat status = {};
    if (!file.isOpen() || fstat(file, &status) != 0)
        return nullptr;
    size = static_cast<uint64_t>(status.st_size);
    return gzdopen(fcntl(file, F_DUPFD_CLOEXEC, 0), "rb");
}

} // namespace cv::face::detail

#endif
