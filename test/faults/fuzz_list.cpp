// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// libFuzzer's entry to the reader of photo lists. fuzz.sh builds and runs it.

#include "xfacekit/photo_list.hpp"

#include <opencv2/core.hpp>

#include <cstdint>
#include <cstdlib>
#include <set>

namespace {

/// Every photo has a file and a name, and each person's photos stand together.
bool isWellFormed(const xfacekit::PhotoList& list)
{
    std::set<std::string> seen;
    std::string current;
    for (const xfacekit::NamedPhoto& photo : list.photos)
    {
        const bool returns = !seen.insert(photo.name).second && photo.name != current;
        if (photo.file.empty() || photo.name.empty() || photo.label == -1 || returns)
            return false;
        current = photo.name;
    }
    return true;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    try
    {
        if (!isWellFormed(xfacekit::parsePhotoList(std::string(data, data + size), "folder")))
            std::abort();
    }
    catch (const cv::Exception&)
    {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
