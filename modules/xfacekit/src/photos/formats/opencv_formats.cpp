// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decoders.hpp"

#include <opencv2/imgcodecs.hpp>

#include <limits>
#include <sstream>

namespace xfacekit {
namespace {

constexpr size_t kNetpbmHeaderBytes = 1 << 16;

/// The signed 32-bit number at an offset, or 0 past the end.
std::int64_t numberAt(std::string_view bytes, size_t offset, bool bigEndian)
{
    std::uint32_t number = 0;
    for (size_t i = 0; i < 4 && offset + 4 <= bytes.size(); ++i)
        number = number << 8 | unsignedBytes(bytes)[offset + (bigEndian ? i : 3 - i)];
    return static_cast<std::int32_t>(number);
}

int nextNetpbmNumber(std::istream& header)
{
    while ((header >> std::ws).peek() == '#')
        header.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    int number = 0;
    header >> number;
    return number;
}

} // namespace

cv::Mat decodeWithOpenCv(std::string_view bytes)
{
    cv::Mat image;
    try
    {
        image = cv::imdecode({unsignedBytes(bytes), static_cast<int>(bytes.size())}, cv::IMREAD_UNCHANGED);
    }
    catch (const cv::Exception& error)
    {
        if (!error.err.contains("CV_IO_MAX_IMAGE"))
            throw;
        CV_Error(cv::Error::StsOutOfRange, "the image has more pixels than OpenCV's limit");
    }
    if (image.empty())
        refuseUnknownFormat();
    checkPixelCount(image.cols, image.rows);
    return image;
}

cv::Mat decodeBmp(std::string_view bytes)
{
    // OS/2's header is 12 bytes long, and knows no compression. A negative height puts the top row first.
    if (numberAt(bytes, 14, false) > 12)
        checkPixelCount(numberAt(bytes, 18, false), std::abs(numberAt(bytes, 22, false)));
    return decodeWithOpenCv(bytes);
}

cv::Mat decodeJpeg2000(std::string_view bytes)
{
    const size_t start = bytes.find("\xFF\x4F\xFF\x51");
    if (start != std::string_view::npos)
        checkPixelCount(numberAt(bytes, start + 8, true), numberAt(bytes, start + 12, true));
    return decodeWithOpenCv(bytes);
}

cv::Mat decodeNetpbm(std::string_view bytes)
{
    std::istringstream header(std::string(bytes.substr(2, kNetpbmHeaderBytes)));
    const int width = nextNetpbmNumber(header);
    checkPixelCount(width, nextNetpbmNumber(header));
    const int white = nextNetpbmNumber(header);
    cv::Mat image = decodeWithOpenCv(bytes);
    // OpenCV heeds the maximum only in text files of 8 bits.
    const bool isText = bytes[1] < '4';
    if (white > 0 && (!isText || white > 255))
        image.convertTo(image, CV_8U, 255.0 / white);
    return image;
}

} // namespace xfacekit
