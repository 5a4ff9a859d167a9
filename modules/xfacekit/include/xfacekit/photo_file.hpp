// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PHOTO_FILE_HPP
#define XFACEKIT_PHOTO_FILE_HPP

#include <opencv2/core.hpp>

#include <string>
#include <string_view>
#include <variant>

namespace xfacekit {

/// The bytes of a photo file in memory. They must outlive the call that reads them.
struct EncodedPhoto
{
    std::string_view bytes;
};

/// A file's path, a file's bytes, or pixels of any type that toGrey() takes.
using PhotoSource = std::variant<std::string, EncodedPhoto, cv::Mat>;

struct Photo
{
    cv::Mat image; ///< CV_8UC1 or CV_8UC3, upright. It may share the pixels of a source that is a cv::Mat.
    cv::Size size; ///< The upright photo's full size, which the image may be smaller than
};

/// Reads a photo as grey (1 channel) or BGR (3). Applies its rotation tag, and shows white where it is
/// transparent. A JPEG is decoded at a half, a quarter or an eighth, down to 1 / `mostReduction`, while its
/// longer side stays at `enoughSide` or more.
/// Throws a cv::Exception whose `err` is the reason, without the file's name.
Photo readPhoto(const PhotoSource& source, int channels, int enoughSide = INT_MAX, int mostReduction = 8);

inline Photo readGreyPhoto(const PhotoSource& source, int enoughSide = INT_MAX)
{
    return readPhoto(source, 1, enoughSide);
}

inline cv::Mat readColourPhoto(const PhotoSource& source)
{
    return readPhoto(source, 3).image;
}

/// Converts any image that cv::face::convertToEightBits() takes to CV_8UC1, with white where it is transparent.
cv::Mat toGrey(const cv::Mat& image);

} // namespace xfacekit

#endif
