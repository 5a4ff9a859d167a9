// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ffmpeg.hpp"

namespace xfacekit::plugin {
namespace {

class FfmpegEncoder : public Encoder
{
public:
    FfmpegEncoder(const std::string& file, cv::Size size, double frameRate)
    {
        const AVOutputFormat* kind = av_guess_format(nullptr, file.c_str(), nullptr);
        const AVCodec* codec = kind != nullptr ? avcodec_find_encoder(kind->video_codec) : nullptr;
        if (codec == nullptr || (kind->flags & AVFMT_NOFILE) != 0)
            CV_Error(cv::Error::StsBadArg,
                     "this build of xface writes no video with that ending: use .mp4, .mkv or .avi");
        AVFormatContext* format = nullptr;
        check(avformat_alloc_output_context2(&format, kind, nullptr, fileAddress(file).c_str()));
        format_.reset(format);
        openEncoder(*codec, size, av_d2q(frameRate, 65535));

        AVStream* stream = avformat_new_stream(format, nullptr);
        stream->time_base = encoder_->time_base;
        stream->avg_frame_rate = encoder_->framerate;
        check(avcodec_parameters_from_context(stream->codecpar, encoder_.get()));
    }

    void write(const cv::Mat& image, double seconds) override
    {
        if (format_->pb == nullptr)
        {
            check(avio_open(&format_->pb, format_->url, AVIO_FLAG_WRITE));
            check(avformat_write_header(format_.get(), nullptr));
            begun_ = true;
        }
        const Owned<AVFrame> frame(av_frame_alloc());
        frame->pts = std::llround(seconds / av_q2d(encoder_->time_base));
        if (frame->pts <= lastStamp_)
            return;
        lastStamp_ = frame->pts;
        frame->format = encoder_->pix_fmt;
        frame->width = encoder_->width;
        frame->height = encoder_->height;
        frame->quality = encoder_->global_quality;
        check(av_frame_get_buffer(frame.get(), 0));
        scaler_.reset(sws_getCachedContext(scaler_.release(), image.cols, image.rows, AV_PIX_FMT_BGR24,
                                           frame->width, frame->height, encoder_->pix_fmt, SWS_BILINEAR,
                                           nullptr, nullptr, nullptr));
        const uint8_t* const planes[4] = {image.data};
        const int steps[4] = {static_cast<int>(image.step)};
        check(sws_scale(scaler_.get(), planes, steps, 0, image.rows, frame->data, frame->linesize));
        encode(frame.get());
    }

    void close() override
    {
        if (!begun_)
            return;
        encode(nullptr);
        check(av_write_trailer(format_.get()));
        check(avio_closep(&format_->pb));
    }

private:
    void openEncoder(const AVCodec& codec, cv::Size size, AVRational frameRate)
    {
        encoder_.reset(avcodec_alloc_context3(&codec));
        encoder_->width = size.width + size.width % 2;
        encoder_->height = size.height + size.height % 2;
        encoder_->pix_fmt = AV_PIX_FMT_YUV420P;
        encoder_->colorspace = AVCOL_SPC_SMPTE170M;
        encoder_->framerate = frameRate;
        // These have a slot for each frame, which may stay empty. The others give each frame its time.
        const bool fixedRate = format_->oformat->name == std::string_view("avi") ||
                               codec.id == AV_CODEC_ID_MPEG1VIDEO || codec.id == AV_CODEC_ID_MPEG2VIDEO;
        encoder_->time_base = fixedRate ? av_inv_q(frameRate) : AVRational{1, 1000};
        encoder_->max_b_frames = 0;
        encoder_->thread_count = cv::getNumThreads();
        if ((format_->oformat->flags & AVFMT_GLOBALHEADER) != 0)
            encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        // Each encoder takes the settings that it knows: quick, and of an even quality.
        for (const auto& [name, value] :
             {std::pair("preset", "superfast"), {"deadline", "realtime"}, {"cpu-used", "8"}})
            av_opt_set(encoder_.get(), name, value, AV_OPT_SEARCH_CHILDREN);
        if (av_opt_set(encoder_.get(), "crf", "23", AV_OPT_SEARCH_CHILDREN) < 0)
        {
            encoder_->flags |= AV_CODEC_FLAG_QSCALE;
            encoder_->global_quality = 3 * FF_QP2LAMBDA;
        }
        check(avcodec_open2(encoder_.get(), &codec, nullptr));
    }

    void encode(const AVFrame* frame)
    {
        check(avcodec_send_frame(encoder_.get(), frame));
        const Owned<AVPacket> packet(av_packet_alloc());
        while (avcodec_receive_packet(encoder_.get(), packet.get()) >= 0)
        {
            packet->duration = av_rescale_q(1, av_inv_q(encoder_->framerate), encoder_->time_base);
            av_packet_rescale_ts(packet.get(), encoder_->time_base, format_->streams[0]->time_base);
            check(av_interleaved_write_frame(format_.get(), packet.get()));
        }
    }

    Owned<AVFormatContext> format_;
    Owned<AVCodecContext> encoder_;
    Owned<SwsContext> scaler_;
    int64_t lastStamp_ = -1;
    bool begun_ = false;
};

} // namespace

std::unique_ptr<Encoder> createFfmpegEncoder(const std::string& file, cv::Size size, double frameRate)
{
    return std::make_unique<FfmpegEncoder>(file, size, frameRate);
}

} // namespace xfacekit::plugin
