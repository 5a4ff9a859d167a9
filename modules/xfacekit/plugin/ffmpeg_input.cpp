// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ffmpeg.hpp"

#include <chrono>
#include <mutex>
#include <set>
#include <thread>

namespace xfacekit::plugin {
namespace {

constexpr long long kMostPixels = 8192LL * 4352;

/// A recording may end so many seconds before the end that it states.
constexpr double kEndTolerance = 1;

/// What an AVI file that was written to a pipe gives as its frames.
constexpr int64_t kUnknownAviLength = 1 << 30;

/// Some cameras announce their stream as a file of about 2 GB or more.
constexpr int64_t kEndlessBytes = 1'000'000'000;

/// Demuxers and decoders mend most damage and return success. Only FFmpeg's log tells of it, and that is one
/// for the whole process. Nothing is printed, since its messages may quote an address with its password.
class DamageListener
{
public:
    DamageListener()
    {
        const std::lock_guard<std::mutex> lock(registry().mutex);
        registry().listeners.insert(this);
        av_log_set_callback(hear);
    }

    ~DamageListener()
    {
        const std::lock_guard<std::mutex> lock(registry().mutex);
        registry().listeners.erase(this);
    }

    DamageListener(const DamageListener&) = delete;
    DamageListener& operator=(const DamageListener&) = delete;

    /// Set by an error of any context whose `opaque` is this listener.
    std::atomic<bool> heard{false};

private:
    struct Registry
    {
        std::mutex mutex;
        std::set<void*> listeners;
    };

    /// Never destroyed, since an abandoned stream may outlive main().
    static Registry& registry()
    {
        static Registry& only = *new Registry;
        return only;
    }

    static void hear(void* context, int level, const char*, va_list)
    {
        if (level > AV_LOG_ERROR || context == nullptr)
            return;
        const AVClass* kind = *static_cast<const AVClass**>(context);
        void* owner = kind == avcodec_get_class()    ? static_cast<AVCodecContext*>(context)->opaque
                      : kind == avformat_get_class() ? static_cast<AVFormatContext*>(context)->opaque
                                                     : nullptr;
        const std::lock_guard<std::mutex> lock(registry().mutex);
        if (registry().listeners.contains(owner))
            static_cast<DamageListener*>(owner)->heard = true;
    }
};

Owned<AVFormatContext> openInput(const std::string& address, bool mayBeLive,
                                 const std::atomic<bool>& abandoned)
{
    AVFormatContext* opened = avformat_alloc_context();
    opened->interrupt_callback = {
        [](void* flag) { return static_cast<int>(static_cast<std::atomic<bool>*>(flag)->load()); },
        const_cast<std::atomic<bool>*>(&abandoned)};
    AVDictionary* options = nullptr;
    if (mayBeLive)
        av_dict_parse_string(&options,
                             "rtsp_flags=prefer_tcp allowed_media_types=video fpsprobesize=0 "
                             "formatprobesize=65536 analyzeduration=1000000",
                             "=", " ", 0);
    const int result = avformat_open_input(&opened, address.c_str(), nullptr, &options);
    av_dict_free(&options);
    if (result == AVERROR_INVALIDDATA)
        CV_Error(cv::Error::StsError, "it is damaged, or is no video that this build of xface reads");
    if (result == AVERROR_PROTOCOL_NOT_FOUND)
        CV_Error(cv::Error::StsError, "this build of xface does not know its protocol");
    check(result);
    Owned<AVFormatContext> format(opened);
    check(avformat_find_stream_info(format.get(), nullptr));
    return format;
}

AVStream& videoOf(AVFormatContext& format)
{
    const int best = av_find_best_stream(&format, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
    // FFmpeg would play an album's cover, or draw a text file.
    if (best < 0 || (format.streams[best]->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0 ||
        format.streams[best]->codecpar->codec_id == AV_CODEC_ID_ANSI)
        CV_Error(cv::Error::StsError, "it holds no video");
    return *format.streams[best];
}

std::optional<double> startTimeOf(const AVFormatContext& format)
{
    // Cameras without a clock count from 1970 or 1904.
    constexpr double kYear1980 = 315532800;
    // An iPhone's own tag survives exporting, which sets the usual one anew.
    for (const char* key : {"com.apple.quicktime.creationdate", "creation_time"})
    {
        const AVDictionaryEntry* tag = av_dict_get(format.metadata, key, nullptr, 0);
        int64_t microseconds = 0;
        if (tag != nullptr && av_parse_time(&microseconds, tag->value, 0) >= 0 &&
            microseconds / 1e6 > kYear1980)
            return microseconds / 1e6;
    }
    return std::nullopt;
}

class FfmpegInput : public Input
{
public:
    FfmpegInput(const std::string& address, bool mayBeLive, const std::atomic<bool>& abandoned)
        : format_(openInput(address, mayBeLive, abandoned)), video_(videoOf(*format_)), converter_(video_),
          tick_(av_q2d(video_.time_base))
    {
        if (const double rate = av_q2d(av_guess_frame_rate(format_.get(), &video_, nullptr));
            rate > 0 && rate <= 1000)
            info_.frameRate = rate;
        if (video_.nb_frames != kUnknownAviLength)
            info_.duration = std::max<int64_t>(format_->duration, 0) / 1e6;
        info_.startTime = startTimeOf(*format_);
        info_.hasTimestamps = (format_->iformat->flags & AVFMT_NOTIMESTAMPS) == 0 && !isFormat("jpeg_pipe");
        const int64_t bytes = format_->pb != nullptr ? avio_size(format_->pb) : 0;
        const bool hasSize = bytes > 0 && bytes < kEndlessBytes && !isPlaylist();
        info_.hasEnd = info_.duration > 0 || hasSize;
        info_.isStill = isFormat("image2") || (hasSize && (isFormat("jpeg_pipe") || isFormat("png_pipe")));
        origin_ = format_->start_time != AV_NOPTS_VALUE ? format_->start_time / 1e6 : 0;
        format_->opaque = &damage_;
        openDecoder(mayBeLive ? 1 : cv::getNumThreads()); // Each thread delays the pictures by one
    }

    StreamInfo info() const override { return info_; }

    std::optional<Packet> receive() override
    {
        while (true)
        {
            const std::shared_ptr<AVPacket> packet(av_packet_alloc(), Free());
            const int result = av_read_frame(format_.get(), packet.get());
            if (result < 0)
            {
                cutShort_ = statedEnd() > reached_ + kEndTolerance;
                check(result != AVERROR_EOF ? result : format_->pb != nullptr ? format_->pb->error : 0);
                return std::nullopt;
            }
            if (const int64_t stamp = std::max(packet->pts, packet->dts); stamp != AV_NOPTS_VALUE)
                reached_ = std::max(reached_, (1.0 * stamp + packet->duration) *
                                                  av_q2d(format_->streams[packet->stream_index]->time_base));
            if (packet->stream_index != video_.index || packet->size == 0)
                continue;
            if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0)
                damage_.heard = true;
            if (info_.duration == 0 && isPlaylist())
                waitUntilDue(packet->dts * tick_);
            return Packet{packet, (packet->flags & AV_PKT_FLAG_KEY) != 0};
        }
    }

    void decode(const Packet& packet) override
    {
        const auto* coded = static_cast<const AVPacket*>(packet.data.get());
        // A recording that was split between key frames starts with frames that nobody can decode.
        begun_ |= packet.key;
        // A JPEG's decoder complains of the harmless headers of webcams, and fails on real damage.
        if (begun_ && decoder_->codec_id != AV_CODEC_ID_MJPEG)
            decoder_->opaque = &damage_;
        noteResult(avcodec_send_packet(decoder_.get(), coded));
    }

    bool nextPicture() override
    {
        const Owned<AVFrame> next(av_frame_alloc());
        int result = 0;
        // With several threads, the errors of earlier packets come out between the pictures.
        for (int tries = 0; tries <= decoder_->thread_count; ++tries)
            if (result = avcodec_receive_frame(decoder_.get(), next.get()); !noteResult(result))
                break;
        if (result < 0)
            return false;
        if (next->decode_error_flags != 0)
            damage_.heard = true;
        av_frame_unref(picture_.get());
        av_frame_move_ref(picture_.get(), next.get());
        return true;
    }

    cv::Mat picture(bool colour) override { return converter_.convert(*picture_, colour); }

    std::optional<double> timestamp() const override
    {
        const int64_t stamp = picture_->best_effort_timestamp;
        return stamp != AV_NOPTS_VALUE ? std::optional(stamp * tick_ - origin_) : std::nullopt;
    }

    bool isDamaged() const override { return damage_.heard; }
    bool isCutShort() const override { return cutShort_; }

private:
    bool isFormat(std::string_view name) const { return format_->iformat->name == name; }

    bool isPlaylist() const { return isFormat("hls") || isFormat("dash"); }

    void openDecoder(int threads)
    {
        const AVCodec* codec = avcodec_find_decoder(video_.codecpar->codec_id);
        if (codec == nullptr)
            CV_Error(cv::Error::StsError, std::string("FFmpeg has no decoder for its codec, ") +
                                              avcodec_get_name(video_.codecpar->codec_id));
        if (1LL * video_.codecpar->width * video_.codecpar->height > kMostPixels)
            CV_Error(cv::Error::StsOutOfRange, "its frames are larger than 8K");
        decoder_.reset(avcodec_alloc_context3(codec));
        check(avcodec_parameters_to_context(decoder_.get(), video_.codecpar));
        decoder_->pkt_timebase = video_.time_base;
        decoder_->max_pixels = kMostPixels;
        decoder_->thread_count = std::min(threads, 8);
        if (codec->id == AV_CODEC_ID_MJPEG)
            decoder_->err_recognition = AV_EF_EXPLODE;
        check(avcodec_open2(decoder_.get(), codec, nullptr));
    }

    /// Returns whether a decoder's result is a failure.
    bool noteResult(int result)
    {
        const bool failed = result < 0 && result != AVERROR(EAGAIN) && result != AVERROR_EOF;
        if (failed && begun_)
            damage_.heard = true;
        return failed;
    }

    double statedEnd() const
    {
        // FFmpeg scales the duration of an AVI file to the bytes that are left.
        if (isFormat("avi"))
            return video_.nb_frames < kUnknownAviLength ? video_.nb_frames * tick_ : 0;
        return format_->duration_estimation_method == AVFMT_DURATION_FROM_STREAM ? info_.duration : 0;
    }

    /// A live playlist hands over seconds of video at once, which would all be dropped as old but the last.
    void waitUntilDue(double seconds)
    {
        const double now =
            std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
        if (const double early = seconds + playlistOffset_ - now; std::abs(early) > 1)
            playlistOffset_ = now - seconds;
        else
            std::this_thread::sleep_for(std::chrono::duration<double>(early));
    }

    DamageListener damage_;
    Owned<AVFormatContext> format_;
    AVStream& video_;
    PictureConverter converter_;
    double tick_;
    double origin_ = 0;
    StreamInfo info_;

    // Of the thread that receives
    double reached_ = 0;
    double playlistOffset_ = 0;
    std::atomic<bool> cutShort_{false};

    // Of the thread that decodes
    Owned<AVCodecContext> decoder_;
    Owned<AVFrame> picture_{av_frame_alloc()};
    bool begun_ = false;
};

} // namespace

std::unique_ptr<Input> openWithFfmpeg(const std::string& address, bool mayBeLive,
                                      const std::atomic<bool>& abandoned)
{
    return std::make_unique<FfmpegInput>(address, mayBeLive, abandoned);
}

} // namespace xfacekit::plugin
