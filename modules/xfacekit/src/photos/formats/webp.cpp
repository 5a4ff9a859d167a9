// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

namespace xfacekit {

cv::Mat decodeWebp(std::string_view bytes)
{
    const WebPData data = {unsignedBytes(bytes), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator frame;
    if (!file || WebPDemuxGetFrame(file.get(), 1, &frame) == 0)
        refuseDamaged("WebP");
    checkPixelCount(frame.width, frame.height);

    cv::Mat image(frame.height, frame.width, frame.has_alpha != 0 ? CV_8UC4 : CV_8UC3);
    const auto decodeInto = frame.has_alpha != 0 ? WebPDecodeBGRAInto : WebPDecodeBGRInto;
    if (decodeInto(frame.fragment.bytes, frame.fragment.size, image.data, image.total() * image.elemSize(),
                   static_cast<int>(image.step)) == nullptr)
        refuseDamaged("WebP");

    WebPChunkIterator exif;
    if (WebPDemuxGetChunk(file.get(), "EXIF", 1, &exif) == 0)
        return image;
    return turnUpright(image,
                       exifOrientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size}));
}

} // namespace xfacekit
