// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/photo_file.hpp"
#include "xfacekit/utf8_path.hpp"

#include "files.hpp"
#include "formats/decoders.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/xface/gallery_recognizer.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <tuple>

namespace xfacekit {
namespace {

constexpr int kMaxPhotoMegabytes = 1024;
constexpr std::uintmax_t kSmallFile = 1 << 20;
constexpr std::string_view kJpegSignature = "\xFF\xD8\xFF";

using Decoder = cv::Mat (*)(std::string_view);

bool hasAt(std::string_view bytes, size_t offset, std::string_view signature)
{
    return bytes.substr(std::min(offset, bytes.size()), signature.size()) == signature;
}

/// Returns null for a JPEG, which takes more arguments, and for formats that only OpenCV knows.
Decoder decoderOf(std::string_view bytes)
{
    using namespace std::string_view_literals;
    static constexpr std::tuple<size_t, std::string_view, Decoder> kSignatures[] = {
        {0, "\x89PNG", decodePng},
        {0, "GIF8", decodeGif},
        {8, "WEBP", decodeWebp},
        {4, "ftyphe", decodeHeif},
        {4, "ftypmif", decodeHeif},
        {4, "ftypmsf", decodeHeif},
        {4, "ftypavi", decodeHeif},
        {0, "II*\0"sv, decodeTiff},
        {0, "MM\0*"sv, decodeTiff},
        {0, "II+\0"sv, decodeTiff},
        {0, "MM\0+"sv, decodeTiff},
        {0, "P2", decodeNetpbm},
        {0, "P3", decodeNetpbm},
        {0, "P5", decodeNetpbm},
        {0, "P6", decodeNetpbm},
        {4, "jP  ", decodeJpeg2000},
        {0, "\xFF\x4F\xFF\x51", decodeJpeg2000},
        {0, "BM", decodeBmp}};
    for (const auto& [offset, signature, decoder] : kSignatures)
        if (hasAt(bytes, offset, signature))
            return decoder;
    return nullptr;
}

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
    std::string start(16, '\0');
    if (std::filesystem::file_size(utf8Path(file), error) > kSmallFile && !error &&
        std::ifstream(utf8Path(file), std::ios::binary)
            .read(start.data(), static_cast<std::streamsize>(start.size())) &&
        decoderOf(start) == nullptr && !cv::haveImageReader(file))
        refuseUnknownFormat();
    return readFile(file, kMaxPhotoMegabytes);
}

Photo decode(std::string_view bytes, int channels, int enoughSide, int mostReduction)
{
    if (bytes.empty())
        CV_Error(cv::Error::StsParseError, "the file is empty");
    checkFileSize(bytes.size(), kMaxPhotoMegabytes);
    if (hasAt(bytes, 0, kJpegSignature))
    {
        const Photo photo = decodeJpeg(bytes, channels, enoughSide, mostReduction);
        return {flatten(photo.image, channels), photo.size};
    }
    const Decoder decoder = decoderOf(bytes);
    return readPhoto(decoder != nullptr ? decoder(bytes) : decodeWithOpenCv(bytes), channels);
}

} // namespace

Photo readPhoto(const PhotoSource& source, int channels, int enoughSide, int mostReduction)
{
    CV_Assert(channels == 1 || channels == 3);
    if (const auto* pixels = std::get_if<cv::Mat>(&source))
        return {flatten(*pixels, channels), pixels->size()};
    if (const auto* encoded = std::get_if<EncodedPhoto>(&source))
        return decode(encoded->bytes, channels, enoughSide, mostReduction);
    return decode(readPhotoBytes(std::get<std::string>(source)), channels, enoughSide, mostReduction);
}

cv::Mat toGrey(const cv::Mat& image)
{
    return flatten(image, 1);
}

} // namespace xfacekit
