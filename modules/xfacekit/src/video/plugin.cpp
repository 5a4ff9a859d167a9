// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "plugin.hpp"

#include <dlfcn.h>
#include <opencv2/xface/gallery_recognizer.hpp>

#include <filesystem>

namespace xfacekit::plugin {
namespace {

/// Found at start-up, since the loader may give a path that depends on the working folder.
const std::filesystem::path kLibraryFolder = [] {
    Dl_info library = {};
    dladdr(reinterpret_cast<void*>(&cv::face::getInstructionSet), &library);
    std::error_code ignored;
    return std::filesystem::absolute(library.dli_fname, ignored).parent_path();
}();

} // namespace

const Plugin& load()
{
    void* library = dlopen((kLibraryFolder / XFACE_VIDEO_PLUGIN).c_str(), RTLD_LAZY);
    void* entry = library != nullptr ? dlsym(library, "xfaceVideoPlugin") : nullptr;
    if (entry == nullptr)
        CV_Error(cv::Error::StsError, std::string("cannot load video support: ") + dlerror());
    return *reinterpret_cast<const Plugin* (*)()>(entry)();
}

} // namespace xfacekit::plugin
