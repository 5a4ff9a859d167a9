// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/watch.hpp"

#include "annotate.hpp"
#include "console.hpp"
#include "output_file.hpp"
#include "platform.hpp"
#include "verbs.hpp"
#include "window.hpp"
#include "xfacekit/clock_time.hpp"
#include "xfacekit/video_recorder.hpp"

#include <atomic>
#include <iostream>

namespace cli {
namespace {

struct WatchOptions
{
    ModelOptions model;
    std::vector<std::string> sources;
    std::vector<std::string> starts;
    xfacekit::WatchOptions watching;
    std::string output;
    bool noWindow = false;
    bool force = false;
};

void printVisit(const xfacekit::WatchedVisit& seen, bool withSource)
{
    const xfacekit::Visit& visit = seen.visit;
    std::cout << printable((withSource ? seen.source + ": " : "") + seen.format(visit.firstSeen) + " to " +
                           seen.format(visit.lastSeen) + (seen.clockTime ? ": " : " s: ") +
                           visit.name.value_or("unknown") +
                           (visit.folder.empty() ? "" : ", in " + visit.folder))
              << std::endl;
}

xfacekit::WatchOptions kitOptions(const WatchOptions& options)
{
    xfacekit::WatchOptions watching = options.watching;
    watching.threshold = options.model.threshold;
    watching.yunet = options.model.finder.yunet;
    watching.network = options.model.network;
    watching.smallestFace = options.model.finder.smallestFace;
    for (const std::string& start : options.starts)
        watching.starts.push_back(xfacekit::ClockTime::require(start).secondsSince1970());
    return watching;
}

ExitCode watch(const WatchOptions& options)
{
    // The log and the output video are completed first.
    const std::atomic<bool>& interrupted = platform::catchInterrupts();
    std::optional<xfacekit::VideoRecorder> recorder;
    std::optional<Window> window;
    if (!options.output.empty())
    {
        refuseToOverwrite(options.output, options.sources);
        refuseToOverwrite(options.output, {options.model.file, options.watching.log});
        recorder.emplace(options.output, options.force);
    }
    else if (!options.noWindow && platform::hasDisplay())
        window.emplace();
    const bool keepsResults =
        recorder || !options.watching.log.empty() || !options.watching.saveUnknown.empty();

    ProgressBar bar("Watching");
    xfacekit::WatchListener listener;
    listener.onProgress = [&](double share) { bar.show(share); };
    listener.onNotice = [&](const std::string& message) {
        bar.erase();
        std::cerr << printable(message) << '\n';
    };
    listener.onVisit = [&](const xfacekit::WatchedVisit& seen) {
        bar.erase();
        printVisit(seen, options.sources.size() > 1);
    };
    listener.stopRequested = [&] {
        return interrupted || (window && window->wasClosed()) || (!std::cout && !keepsResults);
    };
    if (recorder || window)
        listener.onFrame = [&](xfacekit::Frame& frame, const std::vector<xfacekit::Match>& faces,
                               const xfacekit::VideoSource& source) {
            annotate(frame.image, faces);
            if (recorder)
                recorder->write(frame, source.frameRate());
            else
                window->show(frame, source.isLive());
        };

    const int faulty = xfacekit::watch(options.model.file, options.sources, kitOptions(options), listener);
    if (recorder)
        recorder->close();
    if (keepsResults)
        std::cout.clear(); // A reader that has gone away is no failure then
    return faulty == 0 ? kSuccess : kUnreadPhotos;
}

} // namespace

void declareWatch(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "watch", "Name the faces in videos or before a camera", watch);
    declareModel(verb, options.model);
    verb.add_option("SOURCE", options.sources,
                    "Video files, a camera's number, such as 0, or an address, such as rtsp://host/door")
        ->envname("XFACE_SOURCE")
        ->required();
    verb.add_option("-o,--output", options.output,
                    "Write the video with boxes and names, in place of a window")
        ->type_name("FILE");
    verb.add_option("--log", options.watching.log, "Append who was seen when to this CSV file")
        ->type_name("FILE");
    verb.add_option("--start", options.starts,
                    "When the recording began, such as 2025-03-31T08:30; one for each")
        ->type_name("TIME")
        ->allow_extra_args(false);
    auto* save = verb.add_option("--save-unknown", options.watching.saveUnknown,
                                 "Keep pictures of each stranger in a folder under this one")
                     ->type_name("DIR");
    verb.add_option("--max-unknown", options.watching.maxUnknown,
                    "The most strangers to keep; the one who has stayed away longest is deleted")
        ->capture_default_str()
        ->check(CLI::Range(1, 100000))
        ->needs(save);
    verb.add_flag("--no-window", options.noWindow, "Open no window");
    verb.add_flag("-f,--force", options.force, "Replace the output video if it exists");
}

} // namespace cli
