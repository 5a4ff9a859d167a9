// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "connection.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace xfacekit {
namespace {

constexpr size_t kPacketsReadAhead = 16;

/// Bounds the memory of a live source that sends no key frame while nobody reads it.
constexpr size_t kMostLivePackets = 1000;

template <typename Clock>
double secondsOn()
{
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

} // namespace

double steadySeconds()
{
    return secondsOn<std::chrono::steady_clock>();
}

double clockSeconds()
{
    return secondsOn<std::chrono::system_clock>();
}

struct Connection::Shared
{
    std::atomic<bool> abandoned{false};
    std::unique_ptr<plugin::Input> input;
    bool live = false;

    std::mutex mutex;
    std::condition_variable changed;
    News news;

    void open(const plugin::Plugin& libraries, const std::string& source, SourceKind kind)
    {
        input = kind == SourceKind::Camera ? libraries.openCamera(source)
                : kind == SourceKind::Address
                    ? libraries.openAddress(source, abandoned)
                    : libraries.openFile(source, kind == SourceKind::Pipe, abandoned);
        const plugin::StreamInfo info = input->info();
        if (kind == SourceKind::Address && info.isStill)
            CV_Error(cv::Error::StsBadArg, "it gives one picture; use the address of the camera's stream");
        live = kind == SourceKind::Pipe ? !info.hasTimestamps : kind != SourceKind::File && !info.hasEnd;
    }

    void receiveAll()
    {
        while (const std::optional<plugin::Packet> packet = input->receive())
        {
            std::unique_lock<std::mutex> lock(mutex);
            changed.wait(lock, [&] { return live || abandoned || news.packets.size() < kPacketsReadAhead; });
            if (abandoned)
                return;
            if (live && (packet->key || news.packets.size() >= kMostLivePackets))
                news.packets.clear();
            news.packets.push_back({*packet, clockSeconds()});
            changed.notify_all();
        }
    }

    void end(const std::string& failure)
    {
        const std::lock_guard<std::mutex> lock(mutex);
        news.ended = true;
        news.failure = failure;
        changed.notify_all();
    }
};

Connection::Connection(const std::string& source, SourceKind kind) : shared_(std::make_shared<Shared>())
{
    receiver_ = std::thread([shared = shared_, libraries = &plugin::load(), source, kind] {
        try
        {
            shared->open(*libraries, source, kind);
            shared->receiveAll();
            shared->end({});
        }
        catch (const cv::Exception& error)
        {
            shared->end(error.err);
        }
        catch (const std::exception& error)
        {
            shared->end(error.what());
        }
    });
}

Connection::~Connection()
{
    std::unique_lock<std::mutex> lock(shared_->mutex);
    shared_->abandoned = true;
    shared_->changed.notify_all();
    // Nothing interrupts a name lookup, a pipe or a camera's driver. Such a thread ends when its call returns.
    if (shared_->changed.wait_for(lock, std::chrono::milliseconds(300), [&] { return shared_->news.ended; }))
        receiver_.join();
    else
        receiver_.detach();
}

Connection::News Connection::take()
{
    News& news = shared_->news;
    std::unique_lock<std::mutex> lock(shared_->mutex);
    shared_->changed.wait_for(lock, std::chrono::milliseconds(100),
                              [&] { return news.ended || !news.packets.empty(); });
    shared_->changed.notify_all();
    return {std::exchange(news.packets, {}), news.ended, news.failure};
}

plugin::Input& Connection::input() const
{
    return *shared_->input;
}

bool Connection::isLive() const
{
    return shared_->live;
}

} // namespace xfacekit
