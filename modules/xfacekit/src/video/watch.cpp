// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/watch.hpp"

#include "visit_log.hpp"
#include "visitor_folders.hpp"

#include <opencv2/xface/detail/files.hpp>

#include <utility>

namespace xfacekit {
namespace {

class Watcher
{
public:
    Watcher(const std::string& modelFile, const WatchOptions& options, const WatchListener& listener)
        : modelFile_(modelFile), options_(options), listener_(listener),
          modelVersion_(cv::face::detail::fileVersion(modelFile)), model_(loadModel()), tracker_(model_)
    {
        if (!options.log.empty())
            log_.emplace(options.log, !options.saveUnknown.empty());
        if (!options.saveUnknown.empty())
            visitors_.emplace(options.saveUnknown, options.maxUnknown, model_);
    }

    int watchAll(const std::vector<std::string>& sources)
    {
        int faulty = 0;
        size_t unread = 0;
        for (size_t i = 0; i < sources.size() && !stopRequested(); ++i)
        {
            std::optional<VideoSource> video;
            try
            {
                video.emplace(sources[i], sourceOptions());
            }
            catch (const cv::Exception& error)
            {
                if (++unread == sources.size())
                    throw;
                notice(error.err);
                continue;
            }
            if (video->isLive() && (sources.size() > 1 || !options_.starts.empty()))
                CV_Error(cv::Error::StsBadArg,
                         video->name() + " is live, so it must be the only source, and takes no start");
            play(*video, options_.starts.empty() ? video->startTime() : options_.starts[i],
                 [&](double share) { return (i + share) / sources.size(); });
            if (const std::string damage = video->damage(); !damage.empty())
            {
                notice(video->name() + ' ' + damage);
                ++faulty;
            }
        }
        return faulty + static_cast<int>(unread);
    }

private:
    bool stopRequested()
    {
        stopped_ = stopped_ || (listener_.stopRequested && listener_.stopRequested());
        return stopped_;
    }

    void notice(const std::string& message) const
    {
        if (listener_.onNotice)
            listener_.onNotice(message);
    }

    SourceOptions sourceOptions()
    {
        SourceOptions source;
        source.colour = listener_.onFrame || visitors_ || model_.finder().options().networkCrops;
        source.stopRequested = [this] { return stopRequested(); };
        source.report = [this](const std::string& event) {
            endVisits();
            notice(event);
        };
        return source;
    }

    void play(VideoSource& video, std::optional<double> start, const std::function<double(double)>& overall)
    {
        source_ = video.name();
        start_ = video.isLive() ? 0 : start;
        try
        {
            while (std::optional<Frame> frame = video.read())
            {
                followModelFile();
                const bool idle = model_.recognizer()->empty() && !visitors_;
                const std::vector<Match> faces =
                    idle ? std::vector<Match>() : tracker_.track(frame->image, frame->seconds);
                logVisits();
                if (listener_.onFrame)
                    listener_.onFrame(*frame, faces, video);
                if (listener_.onProgress && !video.isLive())
                    listener_.onProgress(overall(video.progress()));
            }
        }
        catch (...)
        {
            endVisits();
            throw;
        }
        endVisits();
    }

    PhotoRecognizer loadModel() const
    {
        PhotoRecognizer model =
            PhotoRecognizer::load(modelFile_, options_.yunet, options_.smallestFace, options_.network);
        if (options_.threshold)
            model.setThreshold(*options_.threshold);
        if (!model.threshold())
            notice(modelFile_ + ": " + kNoScaleAdvice);
        if (model.recognizer()->empty() && options_.saveUnknown.empty())
            notice("Nobody is enrolled, so nothing is logged until somebody is added.");
        return model;
    }

    void followModelFile()
    {
        const std::string version = cv::face::detail::fileVersion(modelFile_);
        if (std::exchange(modelVersion_, version) == version)
            return;
        try
        {
            const PhotoRecognizer model = loadModel();
            tracker_.setModel(model);
            model_ = model;
            if (model_.recognizer()->empty() && !visitors_)
                tracker_.finish();
        }
        catch (const cv::Exception& error)
        {
            notice("keeping the model as it was: " + error.err); // It may be gone, or only half copied
        }
    }

    void endVisits()
    {
        tracker_.finish();
        logVisits();
    }

    /// All are logged before the listener, which may throw, hears of any.
    void logVisits()
    {
        std::vector<WatchedVisit> visits;
        for (Visit& visit : tracker_.takeVisits())
        {
            visit.firstSeen += start_.value_or(0);
            visit.lastSeen += start_.value_or(0);
            if (visitors_ && !visit.name)
                savePictures(visit);
            visits.push_back({std::move(visit), source_, start_.has_value()});
            if (log_)
                log_->write(visits.back());
        }
        if (listener_.onVisit)
            for (const WatchedVisit& visit : visits)
                listener_.onVisit(visit);
    }

    void savePictures(Visit& visit)
    {
        try
        {
            visit.folder = visitors_->save(visit);
        }
        catch (const cv::Exception& error)
        {
            notice("cannot save a stranger's pictures: " + error.err);
        }
        catch (const std::filesystem::filesystem_error& error)
        {
            notice("cannot save a stranger's pictures: " + error.code().message());
        }
    }

    const std::string& modelFile_;
    const WatchOptions& options_;
    const WatchListener& listener_;
    std::string modelVersion_;
    PhotoRecognizer model_;
    FaceTracker tracker_;
    std::optional<VisitLog> log_;
    std::optional<VisitorFolders> visitors_;
    bool stopped_ = false;

    std::string source_;
    std::optional<double> start_; ///< What makes the source's times clock times
};

} // namespace

int watch(const std::string& modelFile, const std::vector<std::string>& sources, const WatchOptions& options,
          const WatchListener& listener)
{
    if (sources.empty())
        CV_Error(cv::Error::StsBadArg, "there is no source to watch");
    if (!options.starts.empty() && options.starts.size() != sources.size())
        CV_Error(cv::Error::StsBadArg, "give one start for each recording, in their order, or none");
    return Watcher(modelFile, options, listener).watchAll(sources);
}

} // namespace xfacekit
