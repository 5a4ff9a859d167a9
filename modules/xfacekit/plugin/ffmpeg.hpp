// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PLUGIN_FFMPEG_HPP
#define XFACEKIT_PLUGIN_FFMPEG_HPP

#include "../src/video/plugin.hpp"

extern "C"
{
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/parseutils.h>
#include <libswscale/swscale.h>
}

namespace xfacekit::plugin {

struct Free
{
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(AVDictionary* options) const { av_dict_free(&options); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
    void operator()(AVFormatContext* format) const
    {
        if (format->oformat == nullptr)
            return avformat_close_input(&format);
        avio_closep(&format->pb);
        avformat_free_context(format);
    }
};

template <typename T>
using Owned = std::unique_ptr<T, Free>;

/// Throws the cause if FFmpeg's result is an error.
inline void check(int result)
{
    if (result >= 0)
        return;
    char cause[AV_ERROR_MAX_STRING_SIZE] = {};
    av_strerror(result, cause, sizeof cause);
    CV_Error(cv::Error::StsError, cause);
}

/// Without the prefix, a name such as door-10:30.mp4 would name a protocol.
inline std::string fileAddress(const std::string& file)
{
    return "file:" + file;
}

using DisplayMatrix = cv::Matx<int, 3, 3>;

/// Converts a decoded frame to what a player shows.
class PictureConverter
{
public:
    explicit PictureConverter(const AVStream& stream);

    cv::Mat convert(const AVFrame& frame, bool colour);

private:
    AVRational pixelShape_;
    std::optional<DisplayMatrix> displayMatrix_;
    Owned<SwsContext> scaler_;
    cv::Vec<int, 7> conversion_; ///< What scaler_ was made for
    cv::Mat padded_;
};

/// A source that may be live is probed briefly, and decoded without delay.
std::unique_ptr<Input> openWithFfmpeg(const std::string& address, bool mayBeLive,
                                      const std::atomic<bool>& abandoned);
std::unique_ptr<Encoder> createFfmpegEncoder(const std::string& file, cv::Size size, double frameRate);

} // namespace xfacekit::plugin

#endif
