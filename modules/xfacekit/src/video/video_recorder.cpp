// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/video_recorder.hpp"
#include "xfacekit/utf8_path.hpp"

#include "plugin.hpp"

#include <opencv2/xface/detail/files.hpp>

#include <filesystem>
#include <utility>

namespace xfacekit {
namespace {

constexpr double kLongestGap = 60;

[[noreturn]] void refuseExistingVideo(const std::string& file)
{
    CV_Error(cv::Error::StsBadArg, file + " exists; choose another name, or replace it with --force");
}

template <typename Write>
void writingVideo(const std::string& file, const Write& write)
{
    try
    {
        write();
    }
    catch (const cv::Exception& error)
    {
        CV_Error(error.code, "cannot write " + file + ": " + error.err);
    }
}

} // namespace

VideoRecorder::VideoRecorder(std::string file, bool replace) : file_(std::move(file)), replace_(replace)
{
    if (!replace_ && std::filesystem::exists(utf8Path(file_)))
        refuseExistingVideo(file_);
}

VideoRecorder::~VideoRecorder()
{
    try
    {
        close();
    }
    catch (const cv::Exception&)
    {
        // Whoever needs to know calls close().
    }
}

void VideoRecorder::write(const Frame& frame, double frameRate)
{
    if (frame.image.empty() || frame.image.type() != CV_8UC3 || !(frameRate > 0))
        CV_Error(cv::Error::StsBadArg, "a frame to record must be 8-bit BGR, and its rate above 0");
    const double step = frame.seconds - std::exchange(lastSeconds_, frame.seconds);
    if (encoder_)
        position_ += step > 0 && step <= kLongestGap ? step : 1 / frameRate;
    else
    {
        std::unique_ptr<plugin::Encoder> encoder;
        writingVideo(file_,
                     [&] { encoder = plugin::load().createEncoder(file_, frame.image.size(), frameRate); });
        if (replace_ && std::filesystem::is_regular_file(utf8Path(file_)))
            std::filesystem::remove(utf8Path(file_));
        if (!cv::face::detail::createPrivateFile(file_) && !replace_)
            refuseExistingVideo(file_);
        encoder_ = std::move(encoder);
    }
    writingVideo(file_, [&] { encoder_->write(frame.image, position_); });
}

void VideoRecorder::close()
{
    if (const std::unique_ptr<plugin::Encoder> encoder = std::move(encoder_))
        writingVideo(file_, [&] { encoder->close(); });
}

} // namespace xfacekit
