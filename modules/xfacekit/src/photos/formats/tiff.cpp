// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <tiffio.h>

#include <algorithm>
#include <memory>

namespace xfacekit {
namespace {

/// A file in memory, as libtiff's callbacks see it.
struct TiffBytes
{
    std::string_view bytes;
    toff_t position = 0;

    static tmsize_t read(thandle_t handle, void* to, tmsize_t count)
    {
        auto* file = static_cast<TiffBytes*>(handle);
        const size_t copied = file->bytes.copy(static_cast<char*>(to), count,
                                               std::min<toff_t>(file->position, file->bytes.size()));
        file->position += copied;
        return static_cast<tmsize_t>(copied);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin)
    {
        auto* file = static_cast<TiffBytes*>(handle);
        const toff_t end = origin == SEEK_END ? file->bytes.size() : 0;
        return file->position = offset + (origin == SEEK_CUR ? file->position : end);
    }

    static toff_t size(thandle_t handle) { return static_cast<TiffBytes*>(handle)->bytes.size(); }
};

} // namespace

cv::Mat decodeTiff(std::string_view bytes)
{
    // As OpenCV does, or each tag that libtiff does not know would be printed.
    [[maybe_unused]] static const auto silenced =
        std::pair(TIFFSetWarningHandler(nullptr), TIFFSetErrorHandler(nullptr));
    TiffBytes file{bytes};
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
        TIFFClientOpen(
            "", "rm", &file, TiffBytes::read, TiffBytes::read, TiffBytes::seek, [](thandle_t) { return 0; },
            TiffBytes::size, nullptr, nullptr),
        TIFFClose);
    if (!tiff)
        refuseDamaged("TIFF");
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    checkPixelCount(width, height);
    std::uint16_t compression = COMPRESSION_NONE;
    TIFFGetField(tiff.get(), TIFFTAG_COMPRESSION, &compression);
    if (TIFFIsCODECConfigured(compression) == 0)
        CV_Error(cv::Error::StsUnsupportedFormat,
                 "this build of xface has no decoder for the compression of this TIFF");
    return decodeWithOpenCv(bytes); // Which applies a TIFF's rotation
}

} // namespace xfacekit
