// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_PLUGIN_HPP
#define XFACEKIT_VIDEO_PLUGIN_HPP

#include <opencv2/core.hpp>

#include <atomic>
#include <memory>
#include <optional>
#include <string>

/// What the kit needs of the video libraries. It is implemented in a plug-in, because loading them would slow
/// the start of every program that never opens a video. Errors give the cause, and never the source's name.
namespace xfacekit::plugin {

struct StreamInfo
{
    double frameRate = 25;
    double duration = 0; ///< In seconds, or 0 if unknown
    std::optional<double> startTime;
    bool hasTimestamps = false;
    bool hasEnd = false;  ///< Its length is known, in seconds or in bytes
    bool isStill = false; ///< It is the file of one picture
};

/// One coded frame.
struct Packet
{
    std::shared_ptr<void> data;
    bool key = true; ///< It can be decoded without the packets before it
};

/// One opening of a source. One thread may receive while another decodes.
class Input
{
public:
    virtual ~Input() = default;

    virtual StreamInfo info() const = 0;

    /// Waits for the next packet. Returns nothing at the end, and throws if the source fails.
    virtual std::optional<Packet> receive() = 0;

    /// Hands a packet to the decoder, once nextPicture() has returned false. An empty one marks the end.
    virtual void decode(const Packet& packet) = 0;

    /// Moves on to the next decoded picture, if there is one.
    virtual bool nextPicture() = 0;

    /// The current picture, upright and with square pixels.
    virtual cv::Mat picture(bool colour) = 0;

    /// The current picture's time in the stream, in seconds.
    virtual std::optional<double> timestamp() const = 0;

    /// Whether any data so far was damaged.
    virtual bool isDamaged() const = 0;

    /// Whether the stream ended before the end that it states.
    virtual bool isCutShort() const = 0;
};

class Encoder
{
public:
    virtual ~Encoder() = default;

    /// Appends a BGR image, to be shown so many seconds into the file.
    virtual void write(const cv::Mat& image, double seconds) = 0;

    virtual void close() = 0;
};

class Plugin
{
public:
    /// Waiting ends when `abandoned`, which must outlive the stream, is set.
    virtual std::unique_ptr<Input> openFile(const std::string& file, bool pipe,
                                            const std::atomic<bool>& abandoned) const = 0;
    virtual std::unique_ptr<Input> openAddress(const std::string& address,
                                               const std::atomic<bool>& abandoned) const = 0;

    /// Takes a camera's number or its device.
    virtual std::unique_ptr<Input> openCamera(const std::string& camera) const = 0;

    /// The encoder first touches the file when it is written to.
    virtual std::unique_ptr<Encoder> createEncoder(const std::string& file, cv::Size size,
                                                   double frameRate) const = 0;

protected:
    ~Plugin() = default;
};

/// Loads the plug-in, which stands beside the xface library unless it is linked in.
const Plugin& load();

} // namespace xfacekit::plugin

#endif
