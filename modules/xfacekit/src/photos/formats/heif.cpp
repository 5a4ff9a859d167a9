// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#ifdef XFACE_WITH_HEIF
#include <libheif/heif.h>
#include <opencv2/imgproc.hpp>

#include <memory>

namespace xfacekit {
namespace {

using HeifContext = std::unique_ptr<heif_context, decltype(&heif_context_free)>;

void checkHeif(const heif_error& error)
{
    if (error.code == heif_error_Unsupported_feature)
        CV_Error(cv::Error::StsUnsupportedFormat,
                 "the installed libheif cannot decode this file (" + std::string(error.message) + ')');
    if (error.code != heif_error_Ok)
        refuseDamaged("HEIC or AVIF", error.message);
}

/// The first box of a type, or nothing. Those of the header are smaller than 64 KB.
std::string_view headerBox(std::string_view bytes, const char* type)
{
    const size_t at = bytes.find(type, 4);
    if (at == std::string_view::npos)
        return {};
    return bytes.substr(at - 4, unsignedBytes(bytes)[at - 2] << 8 | unsignedBytes(bytes)[at - 1]);
}

/// From iOS 18 on, an iPhone links its metadata and depth maps to two images at once, and libheif before 1.18
/// refuses the whole file. The photo needs none of those links, so this gives them a type that means nothing.
std::string withoutSideLinks(std::string_view bytes)
{
    std::string plainer(bytes);
    const std::string_view links = headerBox(bytes, "iref");
    for (const char* type : {"cdsc", "auxl"})
        for (size_t at = links.find(type); at != std::string_view::npos; at = links.find(type, at + 1))
            plainer.replace(links.data() - bytes.data() + at, 4, "free");
    return plainer;
}

HeifContext openHeif(std::string_view bytes)
{
    HeifContext context(heif_context_alloc(), heif_context_free);
    if (heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr).code ==
        heif_error_Ok)
        return context;
    const std::string plainer = withoutSideLinks(bytes);
    context.reset(heif_context_alloc());
    checkHeif(heif_context_read_from_memory(context.get(), plainer.data(), plainer.size(), nullptr));
    return context;
}

/// libheif applies the format's own rotation, which the EXIF tag repeats. Some programs write only the tag.
int remainingOrientation(std::string_view bytes, const heif_image_handle* handle)
{
    const std::string_view properties = headerBox(bytes, "ipco");
    heif_item_id id = 0;
    if (properties.contains("irot") || properties.contains("imir") ||
        heif_image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &id, 1) == 0)
        return 0;
    std::string block(heif_image_handle_get_metadata_size(handle, id), '\0');
    checkHeif(heif_image_handle_get_metadata(handle, id, block.data()));
    constexpr size_t kOffsetBytes = 4;
    return block.size() > kOffsetBytes ? exifOrientation(block.substr(kOffsetBytes)) : 0;
}

} // namespace

cv::Mat decodeHeif(std::string_view bytes)
{
#if LIBHEIF_HAVE_VERSION(1, 13, 0)
    [[maybe_unused]] static const heif_error pluginsLoaded = heif_init(nullptr);
#endif
    const HeifContext context = openHeif(bytes);
    heif_image_handle* handle = nullptr;
    checkHeif(heif_context_get_primary_image_handle(context.get(), &handle));
    const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handleOwner(
        handle, heif_image_handle_release);
    checkPixelCount(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle));

    const bool hasAlpha = heif_image_handle_has_alpha_channel(handle) != 0;
    heif_image* decoded = nullptr;
    checkHeif(heif_decode_image(handle, &decoded, heif_colorspace_RGB,
                                hasAlpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB,
                                nullptr));
    const std::unique_ptr<heif_image, decltype(&heif_image_release)> imageOwner(decoded, heif_image_release);

    int step = 0;
    uchar* pixels = heif_image_get_plane(decoded, heif_channel_interleaved, &step);
    const cv::Mat rgb(heif_image_get_height(decoded, heif_channel_interleaved),
                      heif_image_get_width(decoded, heif_channel_interleaved), hasAlpha ? CV_8UC4 : CV_8UC3,
                      pixels, step);
    cv::Mat image;
    cv::cvtColor(rgb, image, hasAlpha ? cv::COLOR_RGBA2BGRA : cv::COLOR_RGB2BGR);
    return turnUpright(image, remainingOrientation(bytes, handle));
}

} // namespace xfacekit

#else

cv::Mat xfacekit::decodeHeif(std::string_view /*bytes*/)
{
    CV_Error(cv::Error::StsUnsupportedFormat, "this build of xface has no decoder for HEIC and AVIF");
}

#endif
