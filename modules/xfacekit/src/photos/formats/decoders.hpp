// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_DECODERS_HPP
#define XFACEKIT_DECODERS_HPP

#include "xfacekit/photo_file.hpp"

#include <csetjmp>
#include <cstdint>

// cv::imdecode() tells neither a photo's size before it decodes nor that a JPEG is damaged, and it misses many
// rotation tags. So the usual formats go to their own libraries. Each decoder returns an upright image of 1, 3
// or 4 channels, or throws the reason.

namespace xfacekit {

/// Phones take 200 megapixels.
constexpr int kMaxMegapixels = 250;

/// The arguments are readPhoto()'s, and so is the result.
Photo decodeJpeg(std::string_view bytes, int channels, int enoughSide, int mostReduction);

cv::Mat decodePng(std::string_view bytes);
cv::Mat decodeHeif(std::string_view bytes); ///< HEIC and AVIF
cv::Mat decodeWebp(std::string_view bytes); ///< The first frame
cv::Mat decodeGif(std::string_view bytes);  ///< The first frame

// These check the header, and leave the pixels to decodeWithOpenCv().
cv::Mat decodeTiff(std::string_view bytes);
cv::Mat decodeBmp(std::string_view bytes);
cv::Mat decodeNetpbm(std::string_view bytes);
cv::Mat decodeJpeg2000(std::string_view bytes);

cv::Mat decodeWithOpenCv(std::string_view bytes);

/// Throws if a header claims more than kMaxMegapixels.
void checkPixelCount(std::int64_t width, std::int64_t height);

[[noreturn]] void refuseDamaged(const std::string& format, const std::string& cause = {});
[[noreturn]] void refuseUnknownFormat();

/// Returns the orientation, from 1 to 8, that an EXIF block gives, or 0.
int exifOrientation(std::string_view exif);

/// May overwrite the image.
cv::Mat turnUpright(const cv::Mat& image, int orientation);

inline const uchar* unsignedBytes(std::string_view bytes)
{
    return reinterpret_cast<const uchar*>(bytes.data());
}

/// Makes calls to a C library whose errors jump to `onError`. Returns false after such a jump.
/// The calls may create no object that has a destructor.
template <typename Calls>
bool survives(std::jmp_buf& onError, const Calls& calls)
{
    if (setjmp(onError) != 0)
        return false;
    calls();
    return true;
}

} // namespace xfacekit

#endif
