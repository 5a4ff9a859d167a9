// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <libexif/exif-data.h>

#include <memory>

namespace xfacekit {

int exifOrientation(std::string_view exif)
{
    // PNG and WebP leave out the prefix that libexif expects, though some programs write it there too.
    const std::string prefix("Exif\0\0", 6);
    const std::string block = (exif.starts_with(prefix) ? "" : prefix) + std::string(exif);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(), exif_data_unref);
    CV_Assert(data);
    exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data.get(), unsignedBytes(block), static_cast<unsigned>(block.size()));

    const ExifEntry* entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->size < 2)
        return 0;
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    const ExifLong value = entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                                             : exif_get_short(entry->data, order);
    return value <= 8 ? static_cast<int>(value) : 0;
}

cv::Mat turnUpright(const cv::Mat& image, int orientation)
{
    // Orientations 2, 3 and 4 flip left to right, both ways and top to bottom. 5 to 8 transpose first.
    constexpr int kFlipCodes[] = {1, -1, 0};
    cv::Mat upright = orientation > 4 ? cv::Mat(image.t()) : image;
    if (const int flip = (orientation - 1) % 4; flip > 0)
        cv::flip(upright, upright, kFlipCodes[flip - 1]);
    return upright;
}

} // namespace xfacekit
