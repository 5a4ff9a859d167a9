// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/model_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <set>

namespace xfacekit {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& file, int error)
{
    CV_Error(cv::Error::StsError, file + ": " + std::generic_category().message(error));
}

thread_local std::set<fs::path> lockedByThisThread;

/// An exclusive lock on the file that has a name. The system drops it if the process dies.
class FileLock
{
public:
    explicit FileLock(const std::string& file)
    {
        std::error_code error;
        path_ = fs::canonical(file, error);
        if (error)
            fail(file, error.value());
        if (lockedByThisThread.count(path_) != 0)
            CV_Error(cv::Error::StsError, file + " is being changed by this call, which saves it at the end");
        // Saving puts a new file under the name, so a lock that was waited for may be on the old one.
        while (!lock(file))
            close(descriptor_);
        lockedByThisThread.insert(path_);
    }

    ~FileLock()
    {
        lockedByThisThread.erase(path_);
        close(descriptor_);
    }

    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    bool lock(const std::string& file)
    {
        descriptor_ = open(file.c_str(), O_RDWR | O_CLOEXEC);
        if (descriptor_ < 0)
            fail(file, errno);
        struct stat locked = {};
        if (flock(descriptor_, LOCK_EX) != 0 || fstat(descriptor_, &locked) != 0)
        {
            const int error = errno;
            if (error == EINTR)
                return false;
            close(descriptor_);
            fail(file, error);
        }
        struct stat named = {};
        return stat(file.c_str(), &named) == 0 && named.st_ino == locked.st_ino &&
               named.st_dev == locked.st_dev;
    }

    fs::path path_;
    int descriptor_ = -1;
};

/// A private folder beside a file, in which to make that file. It is named and locked as the module's drafts
/// are, so a later save deletes it if this process is killed.
class Workshop
{
public:
    explicit Workshop(const fs::path& file)
    {
        std::random_device random;
        folder_ = file.parent_path() / cv::format(".xface-draft-%08x%08x", random(), random());
        if (mkdir(folder_.c_str(), 0700) != 0)
            fail(file.string(), errno);
        descriptor_ = open(folder_.c_str(), O_RDONLY | O_CLOEXEC);
        flock(descriptor_, LOCK_EX | LOCK_NB);
    }

    ~Workshop()
    {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
        close(descriptor_);
    }

    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    fs::path folder() const { return folder_; }

private:
    fs::path folder_;
    int descriptor_ = -1;
};

[[noreturn]] void refuseToReplace(const std::string& file)
{
    CV_Error(cv::Error::StsError, file + " exists; add to it, choose another name, or ask to replace it");
}

/// Returns false if the name is taken.
bool moveToFreeName(const fs::path& draft, const fs::path& file)
{
    if (link(draft.c_str(), file.c_str()) == 0)
        return true;
    // File systems such as FAT have no links.
    if (errno == EEXIST || fs::exists(file))
        return false;
    fs::rename(draft, file);
    return true;
}

/// Keeps a model readable for its user when root replaces it. Nobody else may give a file away.
bool keepOwner(const fs::path& file, const fs::path& draft)
{
    struct stat old = {};
    return stat(file.c_str(), &old) == 0 && chown(draft.c_str(), old.st_uid, old.st_gid) == 0;
}

} // namespace

void checkNewModelFile(const std::string& file, bool replace)
{
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    // A recognizer's save() would take that ending for an option, and write to another name.
    const size_t mark = file.rfind('?');
    if (mark != std::string::npos && file.substr(mark) == "?base64")
        CV_Error(cv::Error::StsBadArg, file + ": leave out \"?base64\"; a model is always saved that way");
    if (file.empty() || (fs::exists(status) && !fs::is_regular_file(status)))
        CV_Error(cv::Error::StsBadArg, "\"" + file + "\" is not a name for a model file");
    if (!fs::exists(status) && fs::is_symlink(file, error))
        CV_Error(cv::Error::StsError, file + " is a link to a file that does not exist");
    if (fs::exists(status) && !replace)
        refuseToReplace(file);
    const Workshop writable(file);
}

void createModelFile(const std::string& file, const PhotoRecognizer& model, bool replace)
{
    checkNewModelFile(file, replace);
    const fs::path target = fs::weakly_canonical(file);
    const Workshop workshop(target);
    const fs::path draft = workshop.folder() / fs::path(file).filename();
    model.recognizer()->save(draft.string());
    std::error_code withoutPermissions;
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, withoutPermissions);
    if (moveToFreeName(draft, target))
        return;
    if (!replace)
        refuseToReplace(file);
    const FileLock lock(file);
    keepOwner(target, draft);
    fs::rename(draft, target);
}

void changeModelFile(const std::string& file, const std::function<void(PhotoRecognizer&)>& change,
                     const std::string& yunet)
{
    const FileLock lock(file);
    PhotoRecognizer model = PhotoRecognizer::load(file, yunet);
    change(model);
    model.recognizer()->save(file);
}

Person removeFromModelFile(const std::string& file, const std::string& name)
{
    const FileLock lock(file);
    const auto recognizer = cv::face::loadRecognizer(file);
    Person person = removePerson(*recognizer, name);
    recognizer->save(file);
    return person;
}

} // namespace xfacekit
