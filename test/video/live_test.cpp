// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Live sources, against servers on the loopback interface. The tests wait for events, and time nothing.

#include "footage.hpp"
#include "mjpeg_camera.hpp"
#include "xfacekit/model_file.hpp"
#include "xfacekit/watch.hpp"

#include <sys/stat.h>

#include <atomic>
#include <future>

namespace {

using namespace scenes;
using namespace xfacekit;
using namespace std::chrono_literals;
using Client = MjpegCamera::Client;

std::string flatJpeg(int level)
{
    return encode(".jpg", cv::Mat(48, 64, CV_8UC1, cv::Scalar(level)));
}

int levelOf(const std::optional<Frame>& frame)
{
    return cvRound(cv::mean(frame.value().image)[0]);
}

void sendUntil(const Client& client, const std::string& jpeg, const std::function<bool()>& done)
{
    while (!done() && client.send(jpeg))
        std::this_thread::sleep_for(10ms);
}

TEST(Live, GoesOnAfterABadFrameADropAndAStall)
{
    std::atomic<int> seen{0};
    const MjpegCamera camera([&](const Client& client) {
        const auto show = [&](int level) {
            sendUntil(client, flatJpeg(level), [&] { return seen >= level; });
        };
        if (client.number == 0)
        {
            show(50);
            client.send(flatJpeg(255).substr(0, 200));
            std::this_thread::sleep_for(30ms);
            show(100);
        }
        if (client.number < 2)
            return;
        show(seen + 50);
        client.stall();
    });
    std::string reports;
    SourceOptions options;
    options.stallSeconds = 1.5;
    options.report = [&](const std::string& event) { reports += event.substr(event.find(' ')) + '\n'; };
    VideoSource video(camera.address(), options);
    EXPECT_TRUE(video.isLive());
    std::vector<int> levels;
    while (seen < 200)
        if (const int level = levelOf(video.read()); seen.exchange(level) != level)
            levels.push_back(level);
    EXPECT_EQ(levels, std::vector({50, 100, 150, 200}));
    const size_t second = reports.find("again in 1 s\n is back\n is lost (it has sent no video for 1.5 s)");
    EXPECT_NE(second, std::string::npos) << reports;
    EXPECT_LT(reports.find("again in 0.5 s"), second) << reports;
}

TEST(Live, GivesASlowReaderTheNewestFrameWithTheTimeOfItsArrival)
{
    std::atomic<bool> opened{false};
    std::promise<void> sent;
    const MjpegCamera camera([&](const Client& client) {
        sendUntil(client, flatJpeg(10), [&] { return opened.load(); });
        for (int level = 101; level <= 200; ++level)
            client.send(flatJpeg(level));
        sent.set_value();
        client.stall();
    });
    VideoSource video(camera.address());
    video.read();
    opened = true;
    sent.get_future().wait();
    std::this_thread::sleep_for(1s);
    const std::chrono::duration<double> asked = std::chrono::system_clock::now().time_since_epoch();
    const std::optional<Frame> frame = video.read();
    EXPECT_EQ(levelOf(frame), 200);
    EXPECT_LT(frame->seconds, asked.count());
}

TEST(Live, ASourceThatNeverGivesAPictureIsAnErrorWithoutItsPassword)
{
    const MjpegCamera camera([](const Client& client) { client.send("no picture"); });
    const std::string error =
        errorOf([&] { VideoSource video(camera.address("ann:madeup@") + "?key=madeup"); });
    EXPECT_EQ(error.rfind(camera.address() + ": ", 0), 0U) << error;
    EXPECT_FALSE(contains(error, "madeup"));
}

TEST(Live, AnAddressIsShownWithoutSecrets)
{
    for (const auto& [address, shown] : {std::pair("rtsp://ann:madeup@host:554/door", "rtsp://host:554/door"),
                                         {"rtsp://ann:made@/up@host/door", "rtsp://host/door"},
                                         {"rtsp://ann:made?up@host/door", "rtsp://..."},
                                         {"http://host/door?pwd=made@up", "http://..."},
                                         {"http://host/door?pwd=madeup", "http://host/door"},
                                         {"rtsp://host/user=ann_password=madeup", "rtsp://host/user"},
                                         {"rtsp:/ann:madeup@host/door", "host/door"}})
        EXPECT_EQ(withoutSecrets(address), shown);
}

using LiveWatch = InScratchFolder;

TEST_F(LiveWatch, StopsWaitingForAPipeThatNobodyWritesTo)
{
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    int asked = 0;
    SourceOptions options;
    options.stopRequested = [&] { return ++asked > 3; };
    EXPECT_FALSE(VideoSource("pipe", options).read());
    std::ofstream("pipe").close();
}

TEST_F(LiveWatch, FollowsAnRtspCameraThroughADrop)
{
    createModelFile("m.yml", annBoAndCy(), false);
    writeImage("view.png", portrait(0, 5));
    ASSERT_EQ(mkfifo("port", 0600), 0);
    const std::unique_ptr<FILE, int (*)(FILE*)> server(
        popen("/usr/bin/python3 '" XFACE_RTSP_CAMERA "' view.png madeup port || echo >port", "w"), pclose);
    const std::string place = "127.0.0.1:" + std::to_string(std::stoi(readBytes("port"))) + "/door";

    const std::string refusal = errorOf([&] { watch("m.yml", {"rtsp://ann:wrong@" + place}, {}); });
    EXPECT_TRUE(contains(refusal, "rtsp://" + place + ": Server returned 401"));

    std::string shown;
    std::string heard;
    WatchListener listener;
    listener.onFrame = [&](Frame&, const std::vector<Match>& faces, const VideoSource&) {
        if (faces.empty() || !faces[0].accepted || !std::exchange(shown, faces[0].nearest).empty())
            return;
        writeImage("view.png", portrait(1, 5));
        std::fputs("\n", server.get());
        std::fflush(server.get());
    };
    listener.onVisit = [&](const WatchedVisit& seen) {
        heard += seen.visit.name.value_or("?") + " at " + seen.source + '\n';
        EXPECT_TRUE(seen.clockTime);
    };
    listener.stopRequested = [&] { return shown == "Bo"; };
    EXPECT_EQ(watch("m.yml", {"rtsp://ann:madeup@" + place}, {}, listener), 0);
    EXPECT_EQ(heard, "Ann at rtsp://" + place + "\nBo at rtsp://" + place + '\n');
}

} // namespace
