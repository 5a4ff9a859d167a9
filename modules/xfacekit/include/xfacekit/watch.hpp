// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_WATCH_HPP
#define XFACEKIT_WATCH_HPP

#include "xfacekit/face_tracker.hpp"
#include "xfacekit/video_source.hpp"

namespace xfacekit {

struct WatchOptions
{
    std::optional<double> threshold; ///< In place of the model's own
    std::string yunet;               ///< These three are as in PhotoRecognizer::load()
    std::string network;
    int smallestFace = FinderOptions().smallestFace;
    std::string log;            ///< A CSV file to append the visits to
    std::string saveUnknown;    ///< A folder to keep pictures of strangers in
    int maxUnknown = 500;       ///< Past so many strangers, the one who has stayed away longest is deleted
    std::vector<double> starts; ///< When each recording began, in seconds since 1970; or none
};

struct WatchedVisit
{
    Visit visit;
    std::string source;     ///< Without its secrets
    bool clockTime = false; ///< The times are seconds since 1970, and not into a recording

    /// One of the visit's times as the log has it.
    std::string format(double seconds) const;
};

/// Any of these may be empty. They are called on watch()'s thread, and may throw to end it.
struct WatchListener
{
    std::function<void(const WatchedVisit&)> onVisit;

    /// Gets each frame in BGR, and may draw on it.
    std::function<void(Frame&, const std::vector<Match>& faces, const VideoSource&)> onFrame;

    /// Hears of what does not end the watch: a lost stream, a damaged recording or a model that is unreadable.
    std::function<void(const std::string&)> onNotice;

    /// Gets the share of the recordings that has been read.
    ShowProgress onProgress;

    /// Asked before each frame, and several times a second while no frame comes.
    std::function<bool()> stopRequested;
};

/// Names the faces of a live source until a stop is requested, or those of some recordings in turn. It reads
/// the model again whenever the file changes. However it ends, the open visits are logged.
/// Returns how many recordings were damaged or unreadable, and throws if none could be read.
int watch(const std::string& modelFile, const std::vector<std::string>& sources, const WatchOptions& options,
          const WatchListener& listener = {});

} // namespace xfacekit

#endif
