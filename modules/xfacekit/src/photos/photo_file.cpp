// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/photo_file.hpp"

#include "files.hpp"
#include "jpeg_header.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/xface/gallery_recognizer.hpp>

#include <filesystem>
#include <fstream>

namespace xfacekit {
namespace {

constexpr int kMaxPhotoMegabytes = 1024;
constexpr std::uintmax_t kSmallFile = 1 << 20;
constexpr const char* kNotAPhoto = "not an image that OpenCV can read, or a damaged one";

/// Converts to 8 bits and to 1 or 3 channels, over a white background.
cv::Mat flatten(const cv::Mat& image, int channels)
{
    cv::Mat flat = cv::face::convertToEightBits(image);
    if (flat.channels() != channels)
        cv::cvtColor(flat, flat, channels == 1 ? cv::COLOR_BGR2GRAY : cv::COLOR_GRAY2BGR);
    if (image.channels() != 4)
        return flat;

    cv::Mat alpha;
    cv::extractChannel(image, alpha, 3);
    alpha = flatten(alpha, 1);
    // Many programs leave the fourth channel at zero when they mean nothing by it.
    if (cv::countNonZero(alpha) == 0)
        return flat;
    return ~cv::Mat(cv::Mat(~flat).mul(flatten(alpha, channels), 1.0 / 255));
}

std::string readPhotoBytes(const std::string& file)
{
    // Spares reading a whole video that lies among the photos.
    std::error_code error;
    if (std::filesystem::file_size(file, error) > kSmallFile && !error && std::ifstream(file) &&
        !cv::haveImageReader(file))
        CV_Error(cv::Error::StsUnsupportedFormat, kNotAPhoto);
    std::string bytes = readFile(file, kMaxPhotoMegabytes);
    if (bytes.empty())
        CV_Error(cv::Error::StsParseError, "the file is empty");
    return bytes;
}

cv::Mat decode(const std::string& bytes, int flags)
{
    cv::Mat image;
    try
    {
        image = cv::imdecode({reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size())},
                             flags);
    }
    catch (const cv::Exception& error)
    {
        if (error.err.find("CV_IO_MAX_IMAGE") == std::string::npos)
            throw;
        CV_Error(cv::Error::StsOutOfRange, "the image has more pixels than OpenCV's limit");
    }
    if (image.empty())
        CV_Error(cv::Error::StsUnsupportedFormat, kNotAPhoto);
    return image;
}

/// OpenCV gives either transparency or EXIF rotation, so a file that may have both is decoded twice.
cv::Mat decodeWithAlpha(const std::string& bytes)
{
    cv::Mat image = decode(bytes, cv::IMREAD_UNCHANGED);
    const bool mayBeRotated =
        bytes.find("eXIf") != std::string::npos || bytes.find("EXIF") != std::string::npos;
    return mayBeRotated && image.channels() != 4 ? decode(bytes, cv::IMREAD_ANYDEPTH | cv::IMREAD_ANYCOLOR)
                                                 : image;
}

int reducedGreyFlag(int longerSide, int enoughSide)
{
    if (longerSide / 8 >= enoughSide)
        return cv::IMREAD_REDUCED_GRAYSCALE_8;
    if (longerSide / 4 >= enoughSide)
        return cv::IMREAD_REDUCED_GRAYSCALE_4;
    return longerSide / 2 >= enoughSide ? cv::IMREAD_REDUCED_GRAYSCALE_2 : cv::IMREAD_GRAYSCALE;
}

} // namespace

Photo readPhoto(const PhotoSource& source, int channels, int enoughSide, int mostReduction)
{
    if (const auto* pixels = std::get_if<cv::Mat>(&source))
        return {flatten(*pixels, channels), pixels->size()};
    const auto* file = std::get_if<std::string>(&source);
    const std::string bytes =
        file != nullptr ? readPhotoBytes(*file) : std::string(std::get<EncodedPhoto>(source).bytes);
    const std::optional<cv::Size> stored = jpegSize(bytes);
    if (!stored)
        return readPhoto(decodeWithAlpha(bytes), channels);
    const int side = std::max(stored->width, stored->height);
    const int grey = reducedGreyFlag(side, std::max(enoughSide, side / mostReduction));
    const cv::Mat image = decode(bytes, channels == 1 ? grey : grey | cv::IMREAD_COLOR);
    const bool turned = (image.cols > image.rows) != (stored->width > stored->height);
    return {image, turned ? cv::Size(stored->height, stored->width) : *stored};
}

cv::Mat toGrey(const cv::Mat& image)
{
    return flatten(image, 1);
}

} // namespace xfacekit
