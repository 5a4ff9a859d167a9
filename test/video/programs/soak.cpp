// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Watches a looping stream with drops, stalls and model changes for XFACE_SOAK_SECONDS, ten minutes by default.

#include "video/footage.hpp"
#include "video/mjpeg_camera.hpp"
#include "xfacekit/model_file.hpp"
#include "xfacekit/watch.hpp"

#include <atomic>
#include <print>

namespace {

using namespace scenes;
using namespace xfacekit;
using namespace std::chrono_literals;

constexpr auto kFramePeriod = 200ms;
constexpr int kFramesOfAVisit = 10;
constexpr int kSerialBits = 25;

double now()
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A frame tells when it was sent, in tenths of a second, by black and white squares along its top.
cv::Rect squareOf(int bit)
{
    return {8 * bit, 0, 8, 8};
}

std::string stampedJpeg(const cv::Mat& view, double seconds)
{
    cv::Mat frame = view.clone();
    for (int bit = 0; bit < kSerialBits; ++bit)
        frame(squareOf(bit)) = 255 * (static_cast<int>(10 * seconds) >> bit & 1);
    return encode(".jpg", frame);
}

double stampOf(const cv::Mat& frame)
{
    int tenths = 0;
    for (int bit = 0; bit < kSerialBits; ++bit)
        tenths |= static_cast<int>(cv::mean(frame(squareOf(bit)))[0] > 128) << bit;
    return tenths / 10.0;
}

/// The most that the process has used over some time.
struct Peak
{
    double megabytes = 0;
    std::ptrdiff_t files = 0;
    std::ptrdiff_t threads = 0;
    double lag = 0;

    void note(double frameLag)
    {
        const auto count = [](const char* folder) {
            return std::distance(fs::directory_iterator(folder), {});
        };
        double size = 0;
        double resident = 0;
        std::ifstream("/proc/self/statm") >> size >> resident;
        megabytes = std::max(megabytes, resident * getpagesize() / 1e6);
        files = std::max(files, count("/proc/self/fd"));
        threads = std::max(threads, count("/proc/self/task"));
        lag = std::max(lag, frameLag);
    }
};

void addOrRemoveDi(PhotoRecognizer& model)
{
    if (model.people().size() > 3)
        model.remove("Di");
    else
        model.enrol(listPhotosOf("Di", {"di"}));
}

using Soak = InScratchFolder;

TEST_F(Soak, MemoryOpenFilesAndLagStayFlatAndNoVisitIsLost)
{
    const char* setting = std::getenv("XFACE_SOAK_SECONDS");
    const double length = setting != nullptr ? std::stod(setting) : 600;
    createModelFile("m.yml", annBoAndCy(), false);
    writePerson("di", 3);
    const double start = now();

    // Each connection shows Ann, Bo and a stranger, has a bad frame, and then drops or stalls.
    std::atomic<int> rounds{0};
    std::atomic<bool> over{false};
    const MjpegCamera camera([&](const MjpegCamera::Client& client) {
        over = now() - start > length;
        if (over)
            return;
        for (const int person : {kNobody, 0, kNobody, 1, kNobody, kStranger + client.number % 4})
        {
            for (const cv::Mat& view : standing(person, kFramesOfAVisit))
            {
                client.send(stampedJpeg(view, now() - start));
                std::this_thread::sleep_for(kFramePeriod);
            }
            client.send(stampedJpeg(draw({}), 0).substr(0, 200));
        }
        ++rounds;
        if (client.number % 3 == 1)
            client.stall();
    });
    int changes = 0;
    std::thread changer([&] {
        for (; !over; std::this_thread::sleep_for(4300ms), ++changes)
            changeModelFile("m.yml", addOrRemoveDi);
    });

    Peak quarters[4];
    std::string names;
    WatchListener listener;
    listener.onFrame = [&](const Frame& frame, const std::vector<Match>&, const VideoSource&) {
        quarters[std::min(static_cast<int>(4 * (now() - start) / length), 3)].note(now() - start -
                                                                                   stampOf(frame.image));
    };
    listener.onVisit = [&](const WatchedVisit& seen) { names += seen.visit.name.value_or("?") + ' '; };
    listener.stopRequested = [&] { return over.load(); };
    WatchOptions options;
    options.log = "seen.csv";
    options.saveUnknown = "visitors";
    options.maxUnknown = 3;
    EXPECT_NO_THROW(watch("m.yml", {camera.address()}, options, listener));
    over = true;
    changer.join();

    std::string expected;
    for (int round = 0; round < rounds; ++round)
        expected += "Ann Bo ? ";
    EXPECT_EQ(names, expected);
    const std::string log = readBytes("seen.csv");
    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 1 + 3 * rounds);
    std::println("{} connections, {} visits, {} changes of the model", rounds.load(), 3 * rounds, changes);
    for (const Peak& peak : quarters)
    {
        std::println("{:.1f} MB, {} open files, {} threads, lag {:.2f} s", peak.megabytes, peak.files,
                     peak.threads, peak.lag);
        EXPECT_LT(peak.lag, 1);
    }
    // The first quarter fills the caches. A change of the model opens a few files for a moment.
    EXPECT_LT(quarters[3].megabytes, quarters[1].megabytes + 5);
    EXPECT_LE(quarters[3].files, quarters[1].files + 4);
    EXPECT_LE(quarters[3].threads, quarters[1].threads + 1);
}

} // namespace
