// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "jpeg_header.hpp"

namespace xfacekit {
namespace {

constexpr int kStartOfScan = 0xDA;

bool isFrameHeader(int marker)
{
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

} // namespace

std::optional<cv::Size> jpegSize(std::string_view bytes)
{
    if (bytes.substr(0, 3) != "\xFF\xD8\xFF")
        return std::nullopt;
    const auto byte = [&](size_t at) { return static_cast<unsigned char>(bytes[at]); };
    const auto word = [&](size_t at) { return byte(at) * 256 + byte(at + 1); };

    cv::Size size;
    for (size_t at = 2; at < bytes.size() - std::min<size_t>(bytes.size(), 9);)
    {
        const int marker = byte(at + 1);
        if (byte(at) != 0xFF || marker == 0xFF)
        {
            ++at;
            continue;
        }
        if (isFrameHeader(marker))
            size = {word(at + 7), word(at + 5)};
        if (marker == kStartOfScan)
        {
            if (bytes.find("\xFF\xD9", at) != std::string_view::npos)
                return size;
            break;
        }
        at += 2 + word(at + 2);
    }
    CV_Error(cv::Error::StsParseError, "the JPEG file is cut short");
}

} // namespace xfacekit
