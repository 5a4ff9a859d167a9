// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <png.h>

namespace xfacekit {
namespace {

struct PngReader
{
    std::string_view unread;
    std::string error;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);

    explicit PngReader(std::string_view bytes) : unread(bytes)
    {
        CV_Assert(info);
        png_set_read_fn(png, this, read);
    }
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    template <typename Calls>
    void run(const Calls& calls)
    {
        if (!survives(png_jmpbuf(png), calls))
            refuseDamaged("PNG", error);
    }

    static void fail(png_structp png, const char* message)
    {
        static_cast<PngReader*>(png_get_error_ptr(png))->error = message;
        png_longjmp(png, 1);
    }

    static void read(png_structp png, png_bytep to, size_t count)
    {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread;
        if (unread.copy(reinterpret_cast<char*>(to), count) < count)
            png_error(png, "");
        unread.remove_prefix(count);
    }
};

bool isLittleEndian()
{
    const std::uint16_t one = 1;
    return *reinterpret_cast<const uchar*>(&one) == 1;
}

} // namespace

cv::Mat decodePng(std::string_view bytes)
{
    PngReader reader(bytes);
    png_structp png = reader.png;
    png_infop info = reader.info;
    reader.run([&] { png_read_info(png, info); });
    checkPixelCount(png_get_image_width(png, info), png_get_image_height(png, info));
    reader.run([&] {
        png_set_expand(png);
        png_set_bgr(png);
        if (png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY_ALPHA ||
            png_get_valid(png, info, PNG_INFO_tRNS) != 0)
            png_set_gray_to_rgb(png);
        if (isLittleEndian())
            png_set_swap(png);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
    });

    cv::Mat image(
        static_cast<int>(png_get_image_height(png, info)), static_cast<int>(png_get_image_width(png, info)),
        CV_MAKETYPE(png_get_bit_depth(png, info) == 16 ? CV_16U : CV_8U, png_get_channels(png, info)));
    std::vector<png_bytep> rows(image.rows);
    for (int y = 0; y < image.rows; ++y)
        rows[y] = image.ptr(y);
    reader.run([&] { png_read_image(png, rows.data()); });

    // The tag may stand after the pixels. They are whole, so an error there does no harm.
    survives(png_jmpbuf(png), [&] { png_read_end(png, info); });
    png_bytep exif = nullptr;
    png_uint_32 size = 0;
    if (png_get_eXIf_1(png, info, &size, &exif) == 0)
        return image;
    return turnUpright(image, exifOrientation({reinterpret_cast<const char*>(exif), size}));
}

} // namespace xfacekit
