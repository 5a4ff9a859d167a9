// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "video.hpp"

#include <opencv2/highgui.hpp>
#include <opencv2/videoio.hpp>

#include <cerrno>
#include <chrono>
#include <filesystem>

namespace cli {
namespace {

constexpr const char* kWindow = "xface";
constexpr double kUsualFrameRate = 25;
constexpr double kLargestWindow = 1000;
constexpr int kEscape = 27;

bool isCameraNumber(const std::string& source)
{
    return !source.empty() && source.size() < 4 &&
           source.find_first_not_of("0123456789") == std::string::npos;
}

int codecFor(const std::filesystem::path& file)
{
    const std::string ending = cv::toLowerCase(file.extension().string());
    const char* code = ending == ".avi" ? "MJPG" : ending == ".webm" ? "VP80" : "mp4v";
    return cv::VideoWriter::fourcc(code[0], code[1], code[2], code[3]);
}

/// VideoWriter reports no failed write, but errno keeps its cause.
template <typename Write>
void reportingFullDisk(const std::string& file, const Write& write)
{
    errno = 0;
    write();
    if (const int error = errno; error == ENOSPC || error == EDQUOT || error == EFBIG)
        CV_Error(cv::Error::StsError, "cannot write " + file + ": " + std::generic_category().message(error));
}

class OpenCvVideo : public Video
{
public:
    explicit OpenCvVideo(const std::string& source) : live_(!std::filesystem::is_regular_file(source))
    {
        const bool camera = isCameraNumber(source);
        if (!camera && source.find("://") == std::string::npos && !std::filesystem::exists(source))
            CV_Error(cv::Error::StsObjectNotFound, source + ": No such file or directory");
        if (!(camera ? capture_.open(std::stoi(source)) : capture_.open(source)))
            CV_Error(cv::Error::StsError, (camera ? "cannot open camera " : "cannot play ") + source);
        if (const double rate = capture_.get(cv::CAP_PROP_FPS); rate > 0 && rate <= 1000)
            frameRate_ = rate;
    }

    bool read(cv::Mat& frame, double& seconds) override
    {
        if (!capture_.read(frame))
            return false;
        if (live_)
            seconds_ =
                std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
        else if (frames_ > 0)
        {
            // Some decoders report no time for a file's last frames.
            const double stamp = capture_.get(cv::CAP_PROP_POS_MSEC) / 1000;
            seconds_ = stamp > seconds_ ? stamp : seconds_ + 1 / frameRate_;
        }
        ++frames_;
        seconds = seconds_;
        return true;
    }

    bool isLive() const override { return live_; }

    double progress() const override
    {
        return frames_ / std::max(capture_.get(cv::CAP_PROP_FRAME_COUNT), 1.0);
    }

    void record(const std::string& file, const cv::Mat& frame) override
    {
        if (!writer_.isOpened() && !writer_.open(file, codecFor(file), frameRate_, frame.size()))
            CV_Error(cv::Error::StsError,
                     "cannot write " + file +
                         "; its folder must exist, and .mp4 or .avi is the surest ending");
        reportingFullDisk(file, [&] { writer_.write(frame); });
    }

    void endRecording(const std::string& file) override
    {
        reportingFullDisk(file, [&] { writer_.release(); });
    }

    bool show(const cv::Mat& frame) override
    {
        if (frames_ == 1)
            openWindow(frame.size());
        cv::imshow(kWindow, frame);
        const int key = cv::waitKey(live_ ? 1 : millisecondsUntilDue());
        // A window system that cannot tell whether the window is visible answers -1.
        return key != kEscape && key != 'q' && cv::getWindowProperty(kWindow, cv::WND_PROP_VISIBLE) != 0;
    }

private:
    void openWindow(cv::Size2d size)
    {
        try
        {
            cv::namedWindow(kWindow, cv::WINDOW_NORMAL | cv::WINDOW_KEEPRATIO);
            cv::resizeWindow(kWindow,
                             size * std::min(1.0, kLargestWindow / std::max(size.width, size.height)));
            start_ = std::chrono::steady_clock::now();
        }
        catch (const cv::Exception&)
        {
            CV_Error(cv::Error::StsError, "OpenCV cannot open a window here; use --output or --no-window");
        }
    }

    int millisecondsUntilDue() const
    {
        const std::chrono::duration<double> played = std::chrono::steady_clock::now() - start_;
        return cvRound(std::clamp(1000 * (seconds_ - played.count()), 1.0, 1000.0));
    }

    bool live_;
    cv::VideoCapture capture_;
    cv::VideoWriter writer_;
    double frameRate_ = kUsualFrameRate;
    double frames_ = 0;
    double seconds_ = 0;
    std::chrono::steady_clock::time_point start_;
};

} // namespace

Video* xfaceOpenVideo(const std::string& source)
{
    return new OpenCvVideo(source);
}

} // namespace cli
