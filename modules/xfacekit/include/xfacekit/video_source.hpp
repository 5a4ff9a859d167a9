// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_SOURCE_HPP
#define XFACEKIT_VIDEO_SOURCE_HPP

#include <opencv2/core.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace xfacekit {

struct Frame
{
    cv::Mat image;      ///< Upright, and with square pixels
    double seconds = 0; ///< Into a recording, or since 1970 for a live source
};

/// The functions are called on the thread that opens or reads the source.
struct SourceOptions
{
    bool colour = true;                             ///< BGR, or else grey, which is quicker
    std::function<void(const std::string&)> report; ///< Hears that a live source is lost, or is back
    std::function<bool()> stopRequested;            ///< Asked before each frame, and often while waiting
    double stallSeconds = 6;                        ///< A stream that is silent for so long is lost
};

/// The frames of a recording, a camera or a stream, as a player shows them.
///
/// A recording gives every frame that can be decoded. A live source gives its newest frame, and is connected
/// again whenever it drops or stalls. The video libraries are loaded when the first source is opened.
class VideoSource
{
public:
    /// Opens a file, a pipe, an address such as rtsp://host/door, a camera's number or its device.
    /// Throws if it gives no picture.
    explicit VideoSource(const std::string& source, SourceOptions options = {});
    ~VideoSource();
    VideoSource(const VideoSource&) = delete;
    VideoSource& operator=(const VideoSource&) = delete;

    /// Waits for the next frame. Returns nothing at the end, or when a stop is requested.
    std::optional<Frame> read();

    /// The source, fit to be shown: an address lacks its secrets.
    const std::string& name() const;

    bool isLive() const;

    /// Frames a second, as far as the source states it.
    double frameRate() const;

    /// When a recording began, in seconds since 1970, if it says so.
    std::optional<double> startTime() const;

    /// The share of a recording that has been read.
    double progress() const;

    /// What was wrong with the part of a recording that has been read, such as "is cut short...", or empty.
    std::string damage() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Takes the user, the password and the parameters out of an address. The name of a file stays as it is.
std::string withoutSecrets(std::string source);

} // namespace xfacekit

#endif
