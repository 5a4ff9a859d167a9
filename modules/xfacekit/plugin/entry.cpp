// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The plug-in's entry point. FFmpeg reads files and streams, and OpenCV, which knows each system's, cameras.

#include "ffmpeg.hpp"
#include "xface_video_export.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include <utility>

namespace xfacekit::plugin {
namespace {

class Camera : public Input
{
public:
    explicit Camera(const std::string& camera)
    {
        const bool number = camera.find_first_not_of("0123456789") == std::string::npos;
        if (!(number ? capture_.open(std::stoi(camera)) : capture_.open(camera, cv::CAP_V4L2)))
            CV_Error(cv::Error::StsError, "there is no such camera, or it is in use, or you may not read it");
        if (const double rate = capture_.get(cv::CAP_PROP_FPS); rate > 0)
            info_.frameRate = rate;
    }

    StreamInfo info() const override { return info_; }

    std::optional<Packet> receive() override
    {
        const auto image = std::make_shared<cv::Mat>();
        return capture_.read(*image) ? std::optional(Packet{image}) : std::nullopt;
    }

    void decode(const Packet& packet) override
    {
        waiting_ = packet.data != nullptr;
        if (waiting_)
            picture_ = *std::static_pointer_cast<cv::Mat>(packet.data);
    }

    bool nextPicture() override { return std::exchange(waiting_, false); }

    cv::Mat picture(bool colour) override
    {
        if (colour == (picture_.channels() == 3))
            return picture_;
        cv::Mat converted;
        cv::cvtColor(picture_, converted, colour ? cv::COLOR_GRAY2BGR : cv::COLOR_BGR2GRAY);
        return converted;
    }

    std::optional<double> timestamp() const override { return std::nullopt; }
    bool isDamaged() const override { return false; }
    bool isCutShort() const override { return false; }

private:
    cv::VideoCapture capture_;
    StreamInfo info_;
    cv::Mat picture_;
    bool waiting_ = false;
};

class Libraries final : public Plugin
{
public:
    Libraries()
    {
        av_log_set_level(AV_LOG_QUIET);
        avformat_network_init();
    }

    std::unique_ptr<Input> openFile(const std::string& file, bool pipe,
                                    const std::atomic<bool>& abandoned) const override
    {
        return openWithFfmpeg(fileAddress(file), pipe, abandoned);
    }

    std::unique_ptr<Input> openAddress(const std::string& address,
                                       const std::atomic<bool>& abandoned) const override
    {
        return openWithFfmpeg(address, true, abandoned);
    }

    std::unique_ptr<Input> openCamera(const std::string& camera) const override
    {
        return std::make_unique<Camera>(camera);
    }

    std::unique_ptr<Encoder> createEncoder(const std::string& file, cv::Size size,
                                           double frameRate) const override
    {
        return createFfmpegEncoder(file, size, frameRate);
    }
};

} // namespace

extern "C" XFACE_VIDEO_EXPORT const Plugin* xfaceVideoPlugin()
{
    static const Libraries libraries;
    return &libraries;
}

} // namespace xfacekit::plugin
