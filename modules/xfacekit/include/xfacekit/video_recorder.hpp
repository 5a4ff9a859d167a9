// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_RECORDER_HPP
#define XFACEKIT_VIDEO_RECORDER_HPP

#include "xfacekit/video_source.hpp"

namespace xfacekit {

namespace plugin {
class Encoder;
} // namespace plugin

/// Writes frames to a video file that only its owner can read, and that plays at the speed of their times.
class VideoRecorder
{
public:
    /// The file's ending chooses the format. Throws if the file exists, unless `replace` is set.
    VideoRecorder(std::string file, bool replace);

    /// Completes the file if it can.
    ~VideoRecorder();
    VideoRecorder(const VideoRecorder&) = delete;
    VideoRecorder& operator=(const VideoRecorder&) = delete;

    /// Appends a BGR frame. The first one creates the file, and sets its size and usual frame rate.
    /// A frame that is no later than the last, or a minute later, follows it directly.
    void write(const Frame& frame, double frameRate);

    /// Completes the file, and throws if it cannot.
    void close();

private:
    std::string file_;
    bool replace_;
    std::unique_ptr<plugin::Encoder> encoder_;
    double lastSeconds_ = 0;
    double position_ = 0;
};

} // namespace xfacekit

#endif
