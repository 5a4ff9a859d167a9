// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifdef _WIN32

#include "platform.hpp"

#include <opencv2/core.hpp>
#include <windows.h>

namespace xfacekit::platform {
namespace {

std::error_code lastError()
{
    return {static_cast<int>(GetLastError()), std::system_category()};
}

} // namespace

std::filesystem::path libraryFolder()
{
    // The address of one of its functions would be that of a stub in the caller. Null stands for the program.
    const HMODULE library = GetModuleHandleA(XFACE_LIBRARY);
    constexpr DWORD kLongestPath = 32768;
    std::wstring file(kLongestPath, L'\0');
    file.resize(GetModuleFileNameW(library, file.data(), kLongestPath));
    return std::filesystem::path(file).parent_path();
}

Function loadFunction(const std::filesystem::path& library, const char* name)
{
    // The DLLs that it needs are looked for beside it first.
    const HMODULE loaded = LoadLibraryExW(library.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    const FARPROC function = loaded != nullptr ? GetProcAddress(loaded, name) : nullptr;
    if (function == nullptr)
    {
        const std::error_code error = lastError();
        CV_Error(cv::Error::StsError, library.string() + ", or a DLL that it needs: " + error.message());
    }
    return reinterpret_cast<Function>(function);
}

std::tm localFields(std::time_t seconds)
{
    std::tm fields = {};
    localtime_s(&fields, &seconds);
    return fields;
}

void touchFolder(const std::filesystem::path& folder)
{
    // MinGW's last_write_time() cannot open a folder.
    const HANDLE handle = CreateFileW(folder.c_str(), FILE_WRITE_ATTRIBUTES,
                                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                      OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    FILETIME now = {};
    GetSystemTimeAsFileTime(&now);
    const bool touched = handle != INVALID_HANDLE_VALUE && SetFileTime(handle, nullptr, nullptr, &now);
    const std::error_code error = lastError();
    CloseHandle(handle);
    if (!touched)
        throw std::filesystem::filesystem_error("cannot set the time", folder, error);
}

} // namespace xfacekit::platform

#endif
