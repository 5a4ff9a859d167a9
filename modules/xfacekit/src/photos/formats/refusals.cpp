// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <string>

namespace xfacekit {

void checkPixelCount(std::int64_t width, std::int64_t height)
{
    if (static_cast<double>(width) * static_cast<double>(height) > kMaxMegapixels * 1e6)
        CV_Error(cv::Error::StsOutOfRange, std::to_string(width) + 'x' + std::to_string(height) +
                                               " are more pixels than the limit of " +
                                               std::to_string(kMaxMegapixels) + " million");
}

void refuseDamaged(const std::string& format, const std::string& cause)
{
    CV_Error(cv::Error::StsParseError,
             "the " + format + " file is damaged or cut short" + (cause.empty() ? "" : " (" + cause + ')'));
}

void refuseUnknownFormat()
{
    CV_Error(cv::Error::StsUnsupportedFormat, "not an image in a known format, or a damaged one");
}

} // namespace xfacekit
