// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <gif_lib.h>

#include <memory>

namespace xfacekit {
namespace {

int readGifBytes(GifFileType* gif, GifByteType* to, int count)
{
    auto* unread = static_cast<std::string_view*>(gif->UserData);
    const size_t copied = unread->copy(reinterpret_cast<char*>(to), count);
    unread->remove_prefix(copied);
    return static_cast<int>(copied);
}

void checkGif(int result)
{
    if (result == GIF_ERROR)
        refuseDamaged("GIF");
}

/// Reads up to the first frame's pixels, and returns its transparent colour.
int seekFirstFrame(GifFileType* gif)
{
    GraphicsControlBlock control = {0, false, 0, NO_TRANSPARENT_COLOR};
    for (GifRecordType record = UNDEFINED_RECORD_TYPE;;)
    {
        checkGif(DGifGetRecordType(gif, &record));
        if (record != EXTENSION_RECORD_TYPE)
            break;
        int code = 0;
        GifByteType* block = nullptr;
        checkGif(DGifGetExtension(gif, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
            DGifExtensionToGCB(block[0], block + 1, &control);
        while (block != nullptr)
            checkGif(DGifGetExtensionNext(gif, &block));
    }
    checkGif(DGifGetImageDesc(gif));
    return control.TransparentColor;
}

cv::Mat readColourIndices(GifFileType* gif)
{
    using Passes = std::vector<std::pair<int, int>>; // The first row and the step of each
    cv::Mat indices(gif->Image.Height, gif->Image.Width, CV_8UC1);
    for (const auto& [first, step] :
         gif->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        for (int y = first; y < indices.rows; y += step)
            checkGif(DGifGetLine(gif, indices.ptr(y), indices.cols));
    return indices;
}

} // namespace

cv::Mat decodeGif(std::string_view bytes)
{
    const auto close = [](GifFileType* open) { DGifCloseFile(open, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&bytes, readGifBytes, nullptr), close);
    if (!gif)
        refuseDamaged("GIF");
    const int transparent = seekFirstFrame(gif.get());
    checkPixelCount(gif->Image.Width, gif->Image.Height);
    const ColorMapObject* map = gif->Image.ColorMap != nullptr ? gif->Image.ColorMap : gif->SColorMap;
    if (map == nullptr || gif->Image.Width <= 0 || gif->Image.Height <= 0)
        refuseDamaged("GIF");

    cv::Mat3b palette(1, 256, cv::Vec3b::all(255));
    for (int i = 0; i < map->ColorCount; ++i)
        if (i != transparent)
            palette(i) = {map->Colors[i].Blue, map->Colors[i].Green, map->Colors[i].Red};
    cv::Mat image;
    cv::merge(std::vector<cv::Mat>(3, readColourIndices(gif.get())), image);
    cv::LUT(image, palette, image);
    return image;
}

} // namespace xfacekit
