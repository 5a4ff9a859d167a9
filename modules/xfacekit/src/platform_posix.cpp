// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef _WIN32

#include "platform.hpp"

#include <dlfcn.h>
#include <opencv2/xface/gallery_recognizer.hpp>

namespace xfacekit::platform {
namespace {

/// Asked at start-up, since the loader may give a path that depends on the working folder.
[[maybe_unused]] const std::filesystem::path kFolderAtStart = libraryFolder();

} // namespace

std::filesystem::path libraryFolder()
{
    static const std::filesystem::path folder = [] {
        Dl_info library = {};
        dladdr(reinterpret_cast<void*>(&cv::face::getInstructionSet), &library);
        std::error_code ignored;
        return std::filesystem::absolute(library.dli_fname, ignored).parent_path();
    }();
    return folder;
}

Function loadFunction(const std::filesystem::path& library, const char* name)
{
    void* loaded = dlopen(library.c_str(), RTLD_LAZY);
    void* function = loaded != nullptr ? dlsym(loaded, name) : nullptr;
    if (function == nullptr)
        CV_Error(cv::Error::StsError, dlerror());
    return reinterpret_cast<Function>(function);
}

std::tm localFields(std::time_t seconds)
{
    std::tm fields = {};
    localtime_r(&seconds, &fields);
    return fields;
}

void touchFolder(const std::filesystem::path& folder)
{
    std::filesystem::last_write_time(folder, std::filesystem::file_time_type::clock::now());
}

} // namespace xfacekit::platform

#endif
