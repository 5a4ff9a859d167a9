// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PHOTO_FILE_HPP
#define XFACEKIT_PHOTO_FILE_HPP

#include <opencv2/core.hpp>

#include <string>

namespace xfacekit {

struct Photo
{
    cv::Mat image; ///< CV_8UC1 or CV_8UC3, upright
    cv::Size size; ///< The upright photo's full size, which the image may be smaller than
};

/// Reads a photo as grey. Applies its EXIF rotation, and shows white where it is transparent.
/// A JPEG is decoded at a half, a quarter or an eighth while its longer side stays at `enoughSide` or more.
/// Throws a cv::Exception whose `err` is the reason, without the file's name.
Photo readGreyPhoto(const std::string& file, int enoughSide = INT_MAX);

/// As readGreyPhoto(), but as BGR and at full size.
cv::Mat readColourPhoto(const std::string& file);

/// Converts any image that cv::face::convertToEightBits() takes to CV_8UC1, with white where it is transparent.
cv::Mat toGrey(const cv::Mat& image);

} // namespace xfacekit

#endif
