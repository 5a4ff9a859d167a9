// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "annotate.hpp"
#include "console.hpp"
#include "verbs.hpp"
#include "video/video.hpp"
#include "visit_log.hpp"

#include <dlfcn.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace cli {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t interrupted = 0;

/// The first signal lets the log and the output video be completed. A second one ends the program.
void interrupt(int signal)
{
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

std::unique_ptr<Video> openVideo(const std::string& source)
{
    void* plugin = dlopen(XFACE_VIDEO_PLUGIN, RTLD_LAZY);
    void* open = plugin != nullptr ? dlsym(plugin, "xfaceOpenVideo") : nullptr;
    if (open == nullptr)
        CV_Error(cv::Error::StsError, std::string("cannot load video support: ") + dlerror());
    return std::unique_ptr<Video>(reinterpret_cast<decltype(&xfaceOpenVideo)>(open)(source));
}

bool hasDisplay()
{
#ifdef __APPLE__
    return true;
#else
    const auto isSet = [](const char* value) { return value != nullptr && *value != '\0'; };
    return isSet(std::getenv("DISPLAY")) || isSet(std::getenv("WAYLAND_DISPLAY"));
#endif
}

void checkOutput(const WatchOptions& options)
{
    if (options.output.empty())
        return;
    std::error_code missing;
    for (const std::string& other : {options.source, options.model.file, options.log})
        if (other == options.output || fs::equivalent(other, options.output, missing))
            CV_Error(cv::Error::StsBadArg, "the output video would overwrite " + other);
    if (fs::exists(options.output) && !options.force)
        CV_Error(cv::Error::StsBadArg,
                 options.output + " exists; choose another name, or replace it with --force");
}

} // namespace

ExitCode watch(const WatchOptions& options)
{
    checkOutput(options);
    xfacekit::FaceTracker tracker(loadModel(options.model));
    const std::unique_ptr<Video> video = openVideo(options.source);
    VisitLog log(options.log, options.source, video->isLive());
    ProgressBar bar("Watching");
    const auto logVisits = [&] {
        for (const xfacekit::Visit& visit : tracker.takeVisits())
        {
            bar.erase();
            log.write(visit);
        }
    };
    const bool window = options.output.empty() && !options.noWindow && hasDisplay();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, interrupt);

    cv::Mat frame;
    double seconds = 0;
    if (!video->read(frame, seconds))
        CV_Error(cv::Error::StsError, options.source + " gives no frames");
    bool wanted = true;
    do
    {
        annotate(frame, tracker.track(frame, seconds));
        logVisits();
        if (!options.output.empty())
            video->record(options.output, frame);
        if (window)
            wanted = video->show(frame);
        if (!video->isLive())
            bar.show(video->progress());
    } while (wanted && interrupted == 0 && video->read(frame, seconds));
    tracker.finish();
    logVisits();
    return kSuccess;
}

} // namespace cli
