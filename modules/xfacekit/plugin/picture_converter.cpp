// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ffmpeg.hpp"

#include <algorithm>

namespace xfacekit::plugin {
namespace {

/// A pixel that is said to be more times as wide as high, or as high as wide, is a mistake in the file.
constexpr double kMostStretch = 4;

/// libswscale writes whole vectors, which may reach past the end of a row.
constexpr int kRowAlignment = 64;

std::optional<DisplayMatrix> displayMatrixOf(const AVStream& stream)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData* side = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const uint8_t* data = side != nullptr ? side->data : nullptr;
#else
    const uint8_t* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#endif
    return data != nullptr ? std::optional(DisplayMatrix(reinterpret_cast<const int*>(data))) : std::nullopt;
}

/// The matrix takes the row (x, y) of a stored pixel to where it is shown. It is rounded to quarter turns.
cv::Mat turned(cv::Mat image, const DisplayMatrix& matrix)
{
    const bool sideways = std::abs(1.0 * matrix(0, 1)) > std::abs(1.0 * matrix(0, 0));
    const bool mirrorX = matrix(sideways ? 1 : 0, 0) < 0;
    const bool mirrorY = matrix(sideways ? 0 : 1, 1) < 0;
    if (sideways)
        image = image.t();
    if (mirrorX || mirrorY)
        cv::flip(image, image, mirrorX && mirrorY ? -1 : static_cast<int>(mirrorX));
    return image;
}

} // namespace

PictureConverter::PictureConverter(const AVStream& stream)
    : pixelShape_(stream.sample_aspect_ratio), displayMatrix_(displayMatrixOf(stream))
{
}

cv::Mat PictureConverter::convert(const AVFrame& frame, bool colour)
{
    const double stretch = av_q2d(pixelShape_.num > 0 ? pixelShape_ : frame.sample_aspect_ratio);
    const bool stretched = stretch >= 1 / kMostStretch && stretch <= kMostStretch;
    const int width = stretched ? cvCeil(frame.width * stretch - 0.5) : frame.width;
    const cv::Vec<int, 7> conversion(frame.width, frame.height, frame.format, frame.colorspace,
                                     frame.color_range, width, static_cast<int>(colour));
    if (!scaler_ || conversion != conversion_)
    {
        scaler_.reset(sws_getContext(frame.width, frame.height, static_cast<AVPixelFormat>(frame.format),
                                     width, frame.height, colour ? AV_PIX_FMT_BGR24 : AV_PIX_FMT_GRAY8,
                                     SWS_BILINEAR, nullptr, nullptr, nullptr));
        if (!scaler_)
            CV_Error(cv::Error::StsError, "its pixel format is not supported");
        const int* table = sws_getCoefficients(frame.colorspace);
        constexpr int kUnchanged = 1 << 16;
        sws_setColorspaceDetails(scaler_.get(), table,
                                 static_cast<int>(frame.color_range == AVCOL_RANGE_JPEG), table, 1, 0,
                                 kUnchanged, kUnchanged);
        conversion_ = conversion;
    }

    padded_.create(frame.height + 1, static_cast<int>(cv::alignSize(width, kRowAlignment)),
                   colour ? CV_8UC3 : CV_8UC1);
    uint8_t* const planes[4] = {padded_.data};
    const int steps[4] = {static_cast<int>(padded_.step)};
    check(sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, planes, steps));
    const cv::Mat image = padded_(cv::Rect(0, 0, width, frame.height)).clone();

    if (const AVFrameSideData* own = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX))
        displayMatrix_ = DisplayMatrix(reinterpret_cast<const int*>(own->data));
    return displayMatrix_ ? turned(image, *displayMatrix_) : image;
}

} // namespace xfacekit::plugin
