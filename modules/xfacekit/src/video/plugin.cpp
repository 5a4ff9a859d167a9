// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "plugin.hpp"

#include "../platform.hpp"

namespace xfacekit::plugin {

#if defined(XFACE_VIDEO_PLUGIN)

const Plugin& load()
{
    try
    {
        const platform::Function entry =
            platform::loadFunction(platform::libraryFolder() / XFACE_VIDEO_PLUGIN, "xfaceVideoPlugin");
        return *reinterpret_cast<const Plugin* (*)()>(entry)();
    }
    catch (const cv::Exception& error)
    {
        CV_Error(error.code, "cannot load video support: " + error.err);
    }
}

#elif defined(XFACE_VIDEO_LINKED)

extern "C" const Plugin* xfaceVideoPlugin();

const Plugin& load()
{
    return *xfaceVideoPlugin();
}

#else

const Plugin& load()
{
    CV_Error(cv::Error::StsNotImplemented, "this build of xface has no support for videos and cameras");
}

#endif

} // namespace xfacekit::plugin
