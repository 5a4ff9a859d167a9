// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_VIDEO_HPP
#define XFACE_CLI_VIDEO_HPP

#include <opencv2/core.hpp>

#include <string>

namespace cli {

/// A source of frames, and the window or file that they go to. It lives in a plug-in that only `watch` loads,
/// because OpenCV's video libraries would slow the start of every other verb by half.
class Video
{
public:
    virtual ~Video() = default;

    /// Gets the next frame and its time: seconds into a file, or since 1970 for a live source.
    virtual bool read(cv::Mat& frame, double& seconds) = 0;

    virtual bool isLive() const = 0;

    /// The share of a file that has been read.
    virtual double progress() const = 0;

    /// Appends the frame to a video file, which the first call creates.
    virtual void record(const std::string& file, const cv::Mat& frame) = 0;

    /// Completes the file that record() has written.
    virtual void endRecording(const std::string& file) = 0;

    /// Shows the frame in a window. Returns false once the user closes it, or presses Escape or Q.
    virtual bool show(const cv::Mat& frame) = 0;
};

/// The plug-in's one symbol. Opens a file, a stream or a camera's number; the caller owns the result.
extern "C" __attribute__((visibility("default"))) Video* xfaceOpenVideo(const std::string& source);

} // namespace cli

#endif
