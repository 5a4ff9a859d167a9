// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifdef _WIN32

#include "files.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// This needs windows.h first.
#include <sddl.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <mutex>
#include <thread>

namespace cv::face::detail {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// How long to wait for a file that is being renamed or deleted, and for one that a reader has open.
constexpr std::chrono::seconds kMoment(1);
constexpr std::chrono::seconds kLongestReading(10);

struct Close
{
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};

/// An open file, or none if opening failed. A child process does not inherit it.
using Handle = std::unique_ptr<void, Close>;

/// Gives the C library's words for an error where it has any, so that messages are alike on every system.
void checkCall(bool succeeded, const std::string& filename)
{
    if (succeeded)
        return;
    const auto error = static_cast<int>(GetLastError());
    refuseWriting(filename, error == ERROR_SHARING_VIOLATION
                                ? "Another program has it open"
                                : std::system_category().default_error_condition(error).message());
}

/// Repeats a call while it fails as it does on a file that somebody, such as a virus scanner, has open.
template <typename Call>
bool retryWhileBusy(std::chrono::seconds patience, Call call)
{
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!call())
    {
        const DWORD error = GetLastError();
        if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) ||
            std::chrono::steady_clock::now() > deadline)
        {
            SetLastError(error);
            return false;
        }
        std::this_thread::sleep_for(kLockPause);
    }
    return true;
}

/// Who may use a new file or folder. By default, its folder says.
class Access
{
public:
    Access() = default;

    /// The user alone. A folder hands that down.
    static Access ofOwner(const std::string& filename)
    {
        HANDLE opened = nullptr;
        checkCall(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened), filename);
        const Handle token(opened);
        struct
        {
            TOKEN_USER token;
            BYTE room[SECURITY_MAX_SID_SIZE];
        } user = {};
        DWORD size = 0;
        char* sid = nullptr;
        checkCall(GetTokenInformation(opened, TokenUser, &user, sizeof user, &size) &&
                      ConvertSidToStringSidA(user.token.User.Sid, &sid),
                  filename);
        const Memory sidOwner(sid);

        // A list that is protected from the folder's, with one entry, which allows all.
        const std::string text = std::string("D:P(A;OICI;FA;;;") + sid + ')';
        PSECURITY_DESCRIPTOR descriptor = nullptr;
        checkCall(ConvertStringSecurityDescriptorToSecurityDescriptorA(text.c_str(), SDDL_REVISION_1,
                                                                       &descriptor, nullptr),
                  filename);
        return Access(descriptor);
    }

    /// The list of a file. File systems such as FAT have none.
    static Access ofFile(const std::wstring& path, const std::string& filename)
    {
        constexpr DWORD kLargestDescriptor = 1 << 17;
        Access access(LocalAlloc(LPTR, kLargestDescriptor));
        DWORD size = 0;
        if (retryWhileBusy(kMoment, [&] {
                return GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, access.descriptor_.get(),
                                        kLargestDescriptor, &size);
            }))
            return access;
        checkCall(GetLastError() == ERROR_NOT_SUPPORTED || GetLastError() == ERROR_INVALID_FUNCTION,
                  filename);
        return {};
    }

    SECURITY_ATTRIBUTES attributes() const { return {sizeof(SECURITY_ATTRIBUTES), descriptor_.get(), FALSE}; }

private:
    struct Free
    {
        void operator()(void* memory) const { LocalFree(memory); }
    };
    using Memory = std::unique_ptr<void, Free>;

    explicit Access(PSECURITY_DESCRIPTOR descriptor) : descriptor_(descriptor) {}

    Memory descriptor_;
};

Handle openFile(const std::wstring& path, DWORD rights, DWORD sharing, DWORD creation,
                DWORD flags = FILE_ATTRIBUTE_NORMAL, const Access& access = {})
{
    SECURITY_ATTRIBUTES attributes = access.attributes();
    const HANDLE handle = CreateFileW(path.c_str(), rights, sharing, &attributes, creation, flags, nullptr);
    return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

/// Opens a file or a folder to ask about it.
Handle inspect(const std::wstring& path)
{
    return openFile(path, FILE_READ_ATTRIBUTES, kShareAll, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/// The path without links, in the form that may be longer than MAX_PATH. Some RAM disks cannot tell it.
std::wstring finalPath(const std::wstring& path, const std::string& filename)
{
    const Handle file = inspect(path);
    checkCall(file != nullptr, filename);
    std::wstring found(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
    found.resize(GetFinalPathNameByHandleW(file.get(), found.data(), static_cast<DWORD>(found.size()), 0));
    return found.empty() ? path : found;
}

/// The file that a name leads to, which need not exist.
struct Target
{
    std::wstring folder; ///< In one spelling, which ends in a backslash
    std::wstring name;
    bool exists = false;

    std::wstring path() const { return folder + name; }
    std::wstring beside(const std::string& other) const { return folder + pathOf(other).native(); }
};

/// Throws if the file may not be replaced.
Target resolve(const std::string& filename)
{
    std::error_code error;
    std::wstring path = fs::absolute(pathOf(filename), error).make_preferred().native();
    if (error)
        refuseWriting(filename, error.message());
    if (path.rfind(LR"(\\.\)", 0) == 0) // A device, such as NUL
        refuseWriting(filename, "It is not a regular file");

    DWORD attributes = 0;
    Target target;
    target.exists = retryWhileBusy(
        kMoment, [&] { return (attributes = GetFileAttributesW(path.c_str())) != INVALID_FILE_ATTRIBUTES; });
    checkCall(target.exists || GetLastError() == ERROR_FILE_NOT_FOUND, filename);
    if (target.exists && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        refuseWriting(filename, "It is not a regular file");
    if (target.exists && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
        refuseWriting(filename, "It is read-only");
    if (target.exists && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0)
        path = finalPath(path, filename);

    const size_t nameStart = path.rfind(L'\\') + 1;
    target.name = path.substr(nameStart);
    target.folder = finalPath(path.substr(0, nameStart), filename);
    if (target.folder.back() != L'\\')
        target.folder += L'\\';
    return target;
}

/// A draft is open for as long as its process lives, so one that can be opened without sharing has lost it.
/// Such drafts may hold people who have since been removed from the model.
void deleteAbandonedDrafts(const Target& target)
{
    WIN32_FIND_DATAW entry = {};
    const HANDLE search = FindFirstFileW(target.beside(std::string(kDraftPrefix) + '*').c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    const std::unique_ptr<void, decltype(&FindClose)> searchOwner(search, FindClose);
    do
    {
        std::string name;
        for (const wchar_t* letter = entry.cFileName; *letter != 0; ++letter)
            name += *letter < 0x80 ? static_cast<char>(*letter) : '?';
        if (isDraftName(name))
            openFile(target.beside(name), DELETE, 0, OPEN_EXISTING,
                     FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
    } while (FindNextFileW(search, &entry));
}

/// Windows ignores the case of every alphabet.
std::string lowerCaseName(const Target& target)
{
    std::wstring name = target.name;
    const auto length = static_cast<int>(name.size());
    LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, target.name.c_str(), length, name.data(), length);
    return fs::path(name).u8string();
}

/// The thread that holds each of this process's locks.
struct Holders
{
    std::mutex mutex;
    std::map<std::wstring, std::thread::id> threads;

    static Holders& ofProcess()
    {
        static Holders holders;
        return holders;
    }
};

} // namespace

struct AtomicFile::Impl
{
    std::string filename;
    SaveMode mode = SaveMode::kKeepAccess;
    Target target;
    std::wstring draftPath;
    Handle draft;

    ~Impl()
    {
        if (draft)
            DeleteFileW(draftPath.c_str());
    }
};

AtomicFile::AtomicFile(const std::string& filename, SaveMode mode) : impl(std::make_unique<Impl>())
{
    impl->filename = filename;
    impl->mode = mode;
    const Target& target = impl->target = resolve(filename);
    deleteAbandonedDrafts(target);

    const Access access = mode != SaveMode::kKeepAccess ? Access::ofOwner(filename)
                          : target.exists               ? Access::ofFile(target.path(), filename)
                                                        : Access();
    impl->draftPath = target.beside(newDraftName());
    impl->draft = openFile(impl->draftPath, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, access);
    checkCall(impl->draft != nullptr, filename);
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(const void* bytes, size_t count)
{
    constexpr size_t kLargestStep = 1 << 24;
    DWORD step = 0;
    for (size_t done = 0; done < count; done += step)
        checkCall(WriteFile(impl->draft.get(), static_cast<const char*>(bytes) + done,
                            static_cast<DWORD>(std::min(count - done, kLargestStep)), &step, nullptr),
                  impl->filename);
}

void AtomicFile::commit()
{
    checkCall(FlushFileBuffers(impl->draft.get()), impl->filename);
    // ReplaceFile() would take several steps, between which the name leads to no file.
    const DWORD flags =
        MOVEFILE_WRITE_THROUGH | (impl->mode == SaveMode::kPrivateNew ? 0 : MOVEFILE_REPLACE_EXISTING);
    const std::wstring path = impl->target.path();
    const bool moved = retryWhileBusy(
        kLongestReading, [&] { return MoveFileExW(impl->draftPath.c_str(), path.c_str(), flags); });
    if (!moved && GetLastError() == ERROR_ACCESS_DENIED)
        refuseWriting(impl->filename, "Another program has it open, or you may not replace it");
    checkCall(moved, impl->filename);
    impl->draft.reset();
}

/// The lock is a file that is open without sharing. The system deletes it when it is closed.
struct FileLock::Impl
{
    std::wstring path;
    Handle file;
};

FileLock::FileLock(const std::string& filename) : impl(std::make_unique<Impl>())
{
    const Target target = resolve(filename);
    impl->path = target.beside(lockNameOf(lowerCaseName(target)));
    Holders& holders = Holders::ofProcess();
    {
        const std::lock_guard lock(holders.mutex);
        const auto holder = holders.threads.find(impl->path);
        if (holder != holders.threads.end() && holder->second == std::this_thread::get_id())
            refuseSecondLock(filename);
    }

    // Access is denied for a moment while the last holder's file is being deleted.
    const auto tryLock = [&] {
        impl->file =
            openFile(impl->path, GENERIC_WRITE | DELETE, 0, OPEN_ALWAYS,
                     FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
        return impl->file || GetLastError() == ERROR_SHARING_VIOLATION;
    };
    for (;; std::this_thread::sleep_for(kLockPause))
    {
        checkCall(retryWhileBusy(kMoment, tryLock), filename);
        if (impl->file)
            break;
    }
    const std::lock_guard lock(holders.mutex);
    holders.threads[impl->path] = std::this_thread::get_id();
}

FileLock::~FileLock()
{
    Holders& holders = Holders::ofProcess();
    const std::lock_guard lock(holders.mutex);
    holders.threads.erase(impl->path);
}

bool createPrivateFile(const std::string& filename)
{
    const std::wstring path = pathOf(filename).native();
    const Access access = Access::ofOwner(filename);
    const Handle file = openFile(path, GENERIC_WRITE, kShareAll, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, access);
    checkCall(file || GetLastError() == ERROR_FILE_EXISTS, filename);
    return file != nullptr;
}

void createPrivateFolders(const std::string& folder)
{
    const Access access = Access::ofOwner(folder);
    SECURITY_ATTRIBUTES attributes = access.attributes();
    std::vector<fs::path> missing;
    std::error_code ignored;
    for (fs::path path = pathOf(folder); path.has_relative_path() && !fs::is_directory(path, ignored);
         path = path.parent_path())
        missing.push_back(path);
    for (auto path = missing.rbegin(); path != missing.rend(); ++path)
    {
        checkCall(CreateDirectoryW(path->c_str(), &attributes) || GetLastError() == ERROR_ALREADY_EXISTS,
                  folder);
        if (!fs::is_directory(*path, ignored))
            refuseWriting(folder, "Not a directory");
    }
}

std::string fileVersion(const std::string& filename)
{
    // A save makes a new file, so the index differs even where the size and the clock's tick do not.
    const std::wstring path = pathOf(filename).native();
    Handle file;
    BY_HANDLE_FILE_INFORMATION status = {};
    if (!retryWhileBusy(kMoment, [&] { return (file = inspect(path)) != nullptr; }) ||
        !GetFileInformationByHandle(file.get(), &status))
        return {};
    return format("%08lx%08lx %08lx%08lx %08lx%08lx", status.nFileIndexHigh, status.nFileIndexLow,
                  status.nFileSizeHigh, status.nFileSizeLow, status.ftLastWriteTime.dwHighDateTime,
                  status.ftLastWriteTime.dwLowDateTime);
}

std::filesystem::path pathOf(const std::string& filename)
{
    const auto size = static_cast<int>(filename.size());
    std::wstring wide(filename.size(), L'\0');
    const int length =
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, filename.data(), size, wide.data(), size);
    wide.resize(length > 0 ? length
                           : MultiByteToWideChar(CP_ACP, 0, filename.data(), size, wide.data(), size));
    return wide;
}

gzFile openToRead(const std::filesystem::path& path, uint64_t& size)
{
    gzFile file = nullptr;
    retryWhileBusy(kMoment, [&] { return (file = gzopen_w(path.c_str(), "rb")) != nullptr; });
    // zlib's DLL may have another C library than this one, and so another errno.
    if (file == nullptr)
        errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
    // No save can replace a file that the C library has open.
    std::error_code error;
    const uint64_t found = fs::file_size(path, error);
    size = error ? 0 : found;
    return file;
}

} // namespace cv::face::detail

#endif
