// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/video_source.hpp"

#include "connection.hpp"

#include <utility>

namespace xfacekit {
namespace {

constexpr int kFirstAttempts = 3;
constexpr double kFirstPause = 0.5;
constexpr double kLongestPause = 16;

/// A live source that takes longer to decode what has arrived skips to its next key frame.
constexpr double kDecodingSeconds = 0.4;

/// Connecting, and waiting for a key frame, may take so many times as long as a stall.
constexpr double kStallsToConnect = 2;
constexpr double kStallsToDecode = 4;

} // namespace

/// Turns a recording's timestamps into times that only rise.
class Timeline
{
public:
    double next(std::optional<double> stamp, const plugin::StreamInfo& info)
    {
        const double expected = last_ ? *last_ + 1 / info.frameRate : 0;
        // Recordings that were joined start their timestamps anew.
        if (stamp && *stamp + offset_ < last_.value_or(0) - 1)
            offset_ = expected - *stamp;
        last_ = stamp && *stamp + offset_ > last_.value_or(0) ? *stamp + offset_ : expected;
        return *last_;
    }

    double last() const { return last_.value_or(0); }

private:
    std::optional<double> last_;
    double offset_ = 0;
};

class VideoSource::Impl
{
public:
    Impl(const std::string& source, SourceOptions options)
        : name(withoutSecrets(source)), source_(source), kind_(kindOf(source)), options_(std::move(options))
    {
        for (int attempt = 1; !first_ && !stopRequested(); ++attempt)
        {
            connect();
            first_ = nextFrame();
            if (first_ || stopRequested())
                break;
            if (!isRemote() || attempt == kFirstAttempts)
                CV_Error(cv::Error::StsError,
                         (kind_ == SourceKind::Camera ? "camera " : "") + name + ": " +
                             (news_.failure.empty() ? "it gives no picture" : news_.failure));
            pause();
        }
        if (kind_ == SourceKind::Pipe && !info.startTime)
            info.startTime = clockSeconds();
    }

    std::optional<Frame> read()
    {
        std::optional<Frame> frame = first_ ? std::exchange(first_, std::nullopt) : nextFrame();
        while (!frame && live && isRemote() && !stopRequested())
        {
            report(cv::format("is lost (%s); connecting again in %g s",
                              news_.failure.empty() ? "it has ended" : news_.failure.c_str(), pause_));
            pause();
            connect();
            if ((frame = nextFrame()))
                report("is back");
        }
        if (frame)
            pause_ = kFirstPause;
        return frame;
    }

    std::string damage() const
    {
        if (live || !receiving_)
            return {};
        if (connection_->input().isCutShort() && drained_)
            return cv::format("is cut short: it ends at %.1f s", timeline.last());
        if (!news_.failure.empty() && drained_)
            return cv::format("cannot be read past %.1f s: %s", timeline.last(), news_.failure.c_str());
        return connection_->input().isDamaged() ? "is damaged: some frames are missing or spoilt" : "";
    }

    const std::string name;
    plugin::StreamInfo info;
    bool live = false;
    Timeline timeline;

private:
    bool isRemote() const { return kind_ == SourceKind::Address || kind_ == SourceKind::Camera; }

    bool stopRequested()
    {
        stopped_ = stopped_ || (options_.stopRequested && options_.stopRequested());
        return stopped_;
    }

    void report(const std::string& event) const
    {
        if (options_.report)
            options_.report(name + ' ' + event);
    }

    void connect()
    {
        connection_ = std::make_unique<Connection>(source_, kind_);
        news_ = {};
        receiving_ = drained_ = skipping_ = false;
    }

    void pause()
    {
        connection_.reset();
        receiving_ = false;
        for (const double end = steadySeconds() + pause_; steadySeconds() < end && !stopRequested();)
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        pause_ = std::min(2 * pause_, kLongestPause);
    }

    /// Returns nothing once the connection has no more to give.
    std::optional<Frame> nextFrame()
    {
        const double start = steadySeconds();
        while (!stopRequested())
        {
            if (std::optional<Frame> frame = !receiving_ ? std::nullopt
                                             : live      ? decodeNewest()
                                                         : decodeNext())
                return frame;
            if (news_.ended)
                break;
            if (live && isRemote() && steadySeconds() - start > kStallsToDecode * options_.stallSeconds)
                giveUp("it sends nothing that can be decoded");
            else
                awaitPackets();
        }
        return std::nullopt;
    }

    void awaitPackets()
    {
        const double limit = options_.stallSeconds * (receiving_ ? 1 : kStallsToConnect);
        const double start = steadySeconds();
        for (news_ = connection_->take(); news_.packets.empty(); news_ = connection_->take())
        {
            if (news_.ended || stopRequested())
                return;
            if (isRemote() && steadySeconds() - start > limit)
                return giveUp(cv::format("it has sent no video for %g s", limit));
        }
        if (!std::exchange(receiving_, true))
        {
            info = connection_->input().info();
            live = live || connection_->isLive();
        }
    }

    void giveUp(const std::string& cause)
    {
        news_.ended = true;
        news_.failure = cause;
    }

    std::optional<Frame> decodeNext()
    {
        plugin::Input& input = connection_->input();
        while (!input.nextPicture())
        {
            if (!news_.packets.empty())
            {
                input.decode(news_.packets.front().packet);
                news_.packets.pop_front();
            }
            else if (news_.ended && !std::exchange(drained_, true))
                input.decode({});
            else
                return std::nullopt;
        }
        return Frame{input.picture(options_.colour), timeline.next(input.timestamp(), info)};
    }

    std::optional<Frame> decodeNewest()
    {
        plugin::Input& input = connection_->input();
        const double start = steadySeconds();
        std::optional<double> arrival;
        for (const ReceivedPacket& received : std::exchange(news_.packets, {}))
        {
            skipping_ = !received.packet.key && (skipping_ || steadySeconds() - start > kDecodingSeconds);
            if (skipping_)
                continue;
            input.decode(received.packet);
            while (input.nextPicture())
                arrival = received.arrival;
        }
        return arrival ? std::optional(Frame{input.picture(options_.colour), *arrival}) : std::nullopt;
    }

    const std::string source_;
    const SourceKind kind_;
    const SourceOptions options_;
    std::optional<Frame> first_;
    double pause_ = kFirstPause;
    bool stopped_ = false;

    std::unique_ptr<Connection> connection_;
    Connection::News news_;
    bool receiving_ = false; ///< The connection has given a packet
    bool drained_ = false;   ///< Its decoder has been told of the end
    bool skipping_ = false;  ///< Its packets are dropped until the next key frame
};

VideoSource::VideoSource(const std::string& source, SourceOptions options)
    : impl_(std::make_unique<Impl>(source, std::move(options)))
{
}

VideoSource::~VideoSource() = default;

std::optional<Frame> VideoSource::read()
{
    return impl_->read();
}

const std::string& VideoSource::name() const
{
    return impl_->name;
}

bool VideoSource::isLive() const
{
    return impl_->live;
}

double VideoSource::frameRate() const
{
    return impl_->info.frameRate;
}

std::optional<double> VideoSource::startTime() const
{
    return impl_->live ? std::nullopt : impl_->info.startTime;
}

double VideoSource::progress() const
{
    return impl_->info.duration > 0 ? std::min(impl_->timeline.last() / impl_->info.duration, 1.0) : 0;
}

std::string VideoSource::damage() const
{
    return impl_->damage();
}

} // namespace xfacekit
