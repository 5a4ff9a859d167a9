// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <algorithm>
#include <cstdio>

#include <jpeglib.h> // After cstdio, which it needs

#include <jerror.h>

namespace xfacekit {
namespace {

/// Webcams leave a few spare bytes after their data. More show that the decoder lost its way and ended early.
constexpr int kMostSpareBytes = 16;

[[noreturn]] void refuseCutShort()
{
    CV_Error(cv::Error::StsParseError, "the JPEG file is cut short");
}

/// A decompressor that stops at damage, which libjpeg would paint over with a warning.
struct JpegReader
{
    jpeg_decompress_struct info = {};
    jpeg_error_mgr errors = {};
    std::jmp_buf onError = {};
    bool ranOut = false; ///< The file ended without an end marker

    JpegReader()
    {
        info.err = jpeg_std_error(&errors);
        info.client_data = this;
        errors.error_exit = [](j_common_ptr common) {
            std::longjmp(static_cast<JpegReader*>(common->client_data)->onError, 1);
        };
        errors.emit_message = [](j_common_ptr common, int level) {
            if (level < 0 && static_cast<JpegReader*>(common->client_data)->warnsOfDamage())
                common->err->error_exit(common);
        };
    }
    ~JpegReader() { jpeg_destroy_decompress(&info); }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;

    template <typename Calls>
    void run(const Calls& calls)
    {
        if (survives(onError, calls))
            return;
        if (ranOut)
            refuseCutShort();
        char message[JMSG_LENGTH_MAX];
        errors.format_message(reinterpret_cast<j_common_ptr>(&info), message);
        refuseDamaged("JPEG", message);
    }

    bool warnsOfDamage()
    {
        switch (errors.msg_code)
        {
        case JWRN_JPEG_EOF:
            ranOut = true;
            return info.arith_code != FALSE; // Its decoder would go on with zeros
        case JWRN_EXTRANEOUS_DATA:
            return info.input_scan_number > 0 && !ranOut && skippedData();
        case JWRN_ADOBE_XFORM:
        case JWRN_JFIF_MAJOR:
        case JWRN_NOT_SEQUENTIAL:
            return false;
        default:
            return true;
        }
    }

    /// Whether the bytes that were just skipped are coded pixels, and not padding or a phone's own trailer.
    bool skippedData() const
    {
        const int count = errors.msg_parm.i[0];
        const int marker = errors.msg_parm.i[1];
        if (info.output_height > 0 && info.output_scanline == info.output_height && marker != JPEG_EOI)
            return false;
        const JOCTET* end = info.src->next_input_byte;
        return std::count_if(end - count, end, [](JOCTET byte) { return byte != 0 && byte != 0xFF; }) >
               kMostSpareBytes;
    }

    /// False for a progressive file that ends between two scans.
    bool hasAllScans() const
    {
        for (int i = 0; info.coef_bits != nullptr && i < info.num_components; ++i)
            if (std::count(info.coef_bits[i], info.coef_bits[i] + DCTSIZE2, 0) < DCTSIZE2)
                return false;
        return true;
    }

    int orientation() const
    {
        for (jpeg_saved_marker_ptr marker = info.marker_list; marker != nullptr; marker = marker->next)
            if (const int found =
                    exifOrientation({reinterpret_cast<const char*>(marker->data), marker->data_length}))
                return found;
        return 0;
    }
};

/// JPEG stores the light that each ink lets through.
cv::Mat inksToBgr(const cv::Mat& cmyk)
{
    std::vector<cv::Mat> inks;
    cv::split(cmyk, inks);
    const auto light = [&](int ink) -> cv::Mat { return inks[ink].mul(inks[3], 1.0 / 255); };
    cv::Mat bgr;
    cv::merge(std::vector<cv::Mat>{light(2), light(1), light(0)}, bgr);
    return bgr;
}

} // namespace

Photo decodeJpeg(std::string_view bytes, int channels, int enoughSide, int mostReduction)
{
    JpegReader reader;
    jpeg_decompress_struct& info = reader.info;
    reader.run([&] {
        jpeg_create_decompress(&info);
        jpeg_mem_src(&info, unsignedBytes(bytes), static_cast<unsigned long>(bytes.size()));
        jpeg_save_markers(&info, JPEG_APP0 + 1, 0xFFFF);
        jpeg_read_header(&info, TRUE);
    });
    checkPixelCount(info.image_width, info.image_height);
    const cv::Size stored(static_cast<int>(info.image_width), static_cast<int>(info.image_height));

    int reduction = 1;
    while (2 * reduction <= std::min(mostReduction, 8) &&
           std::max(stored.width, stored.height) / (2 * reduction) >= enoughSide)
        reduction *= 2;
    info.scale_denom = reduction;
    if (info.out_color_space != JCS_CMYK)
        info.out_color_space = channels == 1 ? JCS_GRAYSCALE : JCS_EXT_BGR;
    reader.run([&] { jpeg_start_decompress(&info); });
    if (reader.ranOut && !reader.hasAllScans())
        refuseCutShort();
    const int orientation = reader.orientation();

    cv::Mat image(static_cast<int>(info.output_height), static_cast<int>(info.output_width),
                  CV_8UC(info.output_components));
    reader.run([&] {
        for (int y = 0; y < image.rows; ++y)
        {
            JSAMPROW row = image.ptr(y);
            jpeg_read_scanlines(&info, &row, 1);
        }
    });
    // Anything may follow the last pixel, apart from more pixels.
    if (!survives(reader.onError, [&] { jpeg_finish_decompress(&info); }) &&
        reader.errors.msg_code == JWRN_EXTRANEOUS_DATA)
        refuseDamaged("JPEG", "its data outlasts its pixels");

    return {turnUpright(image.channels() == 4 ? inksToBgr(image) : image, orientation),
            orientation > 4 ? cv::Size(stored.height, stored.width) : stored};
}

} // namespace xfacekit
