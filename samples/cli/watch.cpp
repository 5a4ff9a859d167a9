// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "annotate.hpp"
#include "console.hpp"
#include "verbs.hpp"
#include "video/video.hpp"
#include "visit_log.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <utility>

namespace cli {
namespace {

struct WatchOptions
{
    ModelOptions model;
    std::string source;
    std::string output;
    std::string log;
    bool noWindow = false;
    bool force = false;
};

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

/// Differs after each change, even of the same size within a tick of the clock, since saving makes a new file.
auto versionOf(const std::string& file)
{
    struct stat status = {};
    stat(file.c_str(), &status);
    std::error_code missing;
    return std::tuple(status.st_ino, status.st_size, fs::last_write_time(file, missing));
}

xfacekit::FaceTracker loadTracker(const ModelOptions& options)
{
    xfacekit::PhotoRecognizer model = loadModel(options);
    if (model.recognizer()->empty())
        std::cerr << "Nobody is enrolled, so nothing is logged until somebody is added.\n";
    return xfacekit::FaceTracker(std::move(model));
}

/// Returns nothing if the file is gone, or is only half copied.
std::optional<xfacekit::FaceTracker> reload(const ModelOptions& model)
{
    try
    {
        return loadTracker(model);
    }
    catch (const cv::Exception& error)
    {
        std::cerr << printable("keeping the model as it was: " + error.err) << '\n';
        return std::nullopt;
    }
}

ExitCode watch(const WatchOptions& options)
{
    checkOutput(options);
    auto version = versionOf(options.model.file);
    xfacekit::FaceTracker tracker = loadTracker(options.model);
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
    const auto endVisits = [&] {
        tracker.finish();
        logVisits();
    };
    const auto followModelFile = [&] {
        if (const auto now = versionOf(options.model.file); std::exchange(version, now) == now)
            return;
        if (std::optional<xfacekit::FaceTracker> next = reload(options.model))
        {
            endVisits();
            tracker = std::move(*next);
        }
    };
    const bool window = options.output.empty() && !options.noWindow && hasDisplay();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, interrupt);

    cv::Mat frame;
    double seconds = 0;
    if (!video->read(frame, seconds))
        CV_Error(cv::Error::StsError, options.source + " gives no frames");
    try
    {
        bool wanted = true;
        do
        {
            followModelFile();
            annotate(frame, tracker.track(frame, seconds));
            logVisits();
            if (!options.output.empty())
                video->record(options.output, frame);
            if (window)
                wanted = video->show(frame);
            if (!video->isLive())
                bar.show(video->progress());
        } while (wanted && interrupted == 0 && video->read(frame, seconds));
    }
    catch (...)
    {
        endVisits();
        throw;
    }
    endVisits();
    if (!options.output.empty())
        video->endRecording(options.output);
    return kSuccess;
}

} // namespace

void declareWatch(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "watch", "Name the faces in a video or before a camera", watch);
    declareModel(verb, options.model);
    verb.add_option("SOURCE", options.source, "A video file, or a camera's number, such as 0")->required();
    verb.add_option("-o,--output", options.output,
                    "Write the video with boxes and names, in place of a window")
        ->type_name("FILE");
    verb.add_option("--log", options.log, "Append who was seen when to this CSV file")->type_name("FILE");
    verb.add_flag("--no-window", options.noWindow, "Open no window");
    verb.add_flag("-f,--force", options.force, "Replace the output video if it exists");
}

} // namespace cli
