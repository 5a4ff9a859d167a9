// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "bindings.hpp"
#include "results.hpp"

#include <xfacekit/attendance.hpp>
#include <xfacekit/watch.hpp>

#include <mutex>

namespace bindings {
namespace {

using namespace py::literals;
using namespace xfacekit;

/// An object that is not safe from many threads. They take turns, and wait without the GIL.
template <typename Object>
struct Guarded
{
    std::optional<Object> object;
    std::mutex mutex;

    template <typename Use>
    auto use(const Use& job)
    {
        return withoutGil([&] {
            const std::lock_guard<std::mutex> lock(mutex);
            if (!object)
                CV_Error(cv::Error::StsError, "the source is closed");
            return std::invoke(job, *object);
        });
    }
};

/// Makes a Python function, or None, a callback for a job that runs without the GIL.
template <typename... Arguments, typename Call>
std::function<void(Arguments...)> toCallback(const py::object& function, const Call& call)
{
    if (function.is_none())
        return {};
    return [call](Arguments... arguments) {
        const py::gil_scoped_acquire acquire;
        call(arguments...);
    };
}

void logNotice(const std::string& message)
{
    const py::gil_scoped_acquire acquire;
    py::module_::import("logging").attr("getLogger")("xface").attr("warning")("%s", toStr(message));
}

/// Lets Ctrl-C end a wait.
bool raiseSignals()
{
    const py::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0)
        throw py::error_already_set();
    return false;
}

std::vector<std::string> toSources(const py::object& value)
{
    return toPaths(py::isinstance<py::int_>(value) ? py::object(py::str(value)) : value);
}

py::object toFrame(const Frame& frame)
{
    return make("Frame", toArray(frame.image), frame.seconds);
}

py::object toVisit(const WatchedVisit& seen)
{
    const Visit& visit = seen.visit;
    return make("Visit", visit.name ? py::object(toStr(*visit.name)) : py::none(), visit.firstSeen,
                visit.lastSeen, visit.distance,
                toList(visit.snapshots, [](const Snapshot& snapshot) { return toArray(snapshot.picture); }),
                visit.folder.empty() ? py::object(py::none()) : toPathStr(visit.folder),
                toPathStr(seen.source), seen.clockTime);
}

int watchSources(const Path& model, const py::object& sources, const std::optional<Path>& log,
                 const std::optional<Path>& saveUnknown, int maxUnknown, const std::vector<double>& starts,
                 std::optional<double> threshold, const std::optional<Path>& network,
                 const std::optional<Path>& yunet, int smallestFace, const py::object& onVisit,
                 const py::object& onFrame, const py::object& stop)
{
    const WatchOptions options{threshold,
                               yunet.value_or(Path()).bytes,
                               network.value_or(Path()).bytes,
                               smallestFace,
                               log.value_or(Path()).bytes,
                               saveUnknown.value_or(Path()).bytes,
                               maxUnknown,
                               starts};
    WatchListener listener;
    listener.onVisit =
        toCallback<const WatchedVisit&>(onVisit, [&](const WatchedVisit& seen) { onVisit(toVisit(seen)); });
    listener.onFrame = toCallback<Frame&, const std::vector<Match>&, const VideoSource&>(
        onFrame, [&](const Frame& frame, const std::vector<Match>& faces, const VideoSource&) {
            onFrame(toFrame(frame), toList(faces));
        });
    listener.onNotice = logNotice;
    listener.stopRequested = [&] {
        const py::gil_scoped_acquire acquire;
        return raiseSignals() || (!stop.is_none() && py::bool_(stop()));
    };
    const std::vector<std::string> names = toSources(sources);
    return withoutGil([&] { return watch(model.bytes, names, options, listener); });
}

py::object attendance(const PhotoRecognizer& model, const py::object& logs, const py::object& first,
                      const py::object& last)
{
    const auto toDay = [](const py::object& date) {
        return date.is_none() ? std::nullopt : std::optional(ClockTime::require(py::str(date)));
    };
    const std::vector<std::string> files = toPaths(logs);
    const DayRange days{toDay(first), toDay(last)};
    const Attendance sheet = withoutGil([&] { return takeAttendance(model.people(), files, days); });
    const auto toRow = [](const AttendanceRow& row) {
        return make("AttendanceRow", row.date, toStr(row.name), row.firstSeen, row.lastSeen, row.visits);
    };
    return make("Attendance", toList(sheet.rows, toRow), toList(sheet.skipped),
                toStr(formatAttendance(sheet.rows)));
}

void bindVideoSource(py::module_& module)
{
    using Source = Guarded<VideoSource>;
    const auto close = [](Source& self) {
        const py::gil_scoped_release release;
        const std::lock_guard<std::mutex> lock(self.mutex);
        self.object.reset();
    };
    py::class_<Source>(
        module, "VideoSource",
        "Iterates over the frames of a recording, a camera or a stream, as a player shows them.")
        .def(py::init([](const py::object& source, bool colour) {
                 const std::string name = toSources(source).at(0);
                 auto self = std::make_unique<Source>();
                 withoutGil(
                     [&] { self->object.emplace(name, SourceOptions{colour, logNotice, raiseSignals}); });
                 return self;
             }),
             "source"_a, py::kw_only(), "colour"_a = true)
        .def("__iter__", [](const py::object& self) { return self; })
        .def("__next__",
             [](Source& self) {
                 const std::optional<Frame> frame = self.use(&VideoSource::read);
                 if (!frame)
                     throw py::stop_iteration();
                 return toFrame(*frame);
             })
        .def("close", close, "Lets go of the file, the camera or the connection.")
        .def_property_readonly("isLive", [](Source& self) { return self.use(&VideoSource::isLive); })
        .def_property_readonly("frameRate", [](Source& self) { return self.use(&VideoSource::frameRate); })
        .def_property_readonly("startTime", [](Source& self) { return self.use(&VideoSource::startTime); })
        .def_property_readonly("damage", [](Source& self) { return self.use(&VideoSource::damage); });
}

void bindFaceTracker(py::module_& module)
{
    using Tracker = Guarded<FaceTracker>;
    py::class_<Tracker>(module, "FaceTracker",
                        "Follows faces through frames, and decides each visit from all of its frames.")
        .def(py::init([](const PhotoRecognizer& model) {
                 auto self = std::make_unique<Tracker>();
                 self->object.emplace(model);
                 return self;
             }),
             "model"_a)
        .def(
            "track",
            [](Tracker& self, const Image& frame, double seconds) {
                return toList(
                    self.use([&](FaceTracker& tracker) { return tracker.track(frame.mat, seconds); }));
            },
            "frame"_a, "seconds"_a, "Returns the frame's faces, each with what its visit says so far.")
        .def(
            "setModel",
            [](Tracker& self, const PhotoRecognizer& model) {
                self.use([&](FaceTracker& tracker) { tracker.setModel(model); });
            },
            "model"_a)
        .def(
            "finish", [](Tracker& self) { self.use(&FaceTracker::finish); },
            "Ends the visits that are still going on.")
        .def(
            "takeVisits",
            [](Tracker& self) {
                return toList(self.use(&FaceTracker::takeVisits),
                              [](const Visit& visit) { return toVisit({visit, {}, false}); });
            },
            "Hands over the visits that have ended since the last call.");
}

} // namespace

void bindVideo(py::module_& module)
{
    bindVideoSource(module);
    bindFaceTracker(module);
    const WatchOptions defaults;
    module.def(
        "watch", watchSources, "model"_a, "sources"_a, py::kw_only(), "log"_a = py::none(),
        "saveUnknown"_a = py::none(), "maxUnknown"_a = defaults.maxUnknown, "starts"_a = py::tuple(),
        "threshold"_a = py::none(), "network"_a = py::none(), "yunet"_a = py::none(),
        "smallestFace"_a = defaults.smallestFace, "onVisit"_a = py::none(), "onFrame"_a = py::none(),
        "stop"_a = py::none(),
        "Does what `xface watch` does, until the recordings end or stop() returns true. Returns how many "
        "were damaged or unreadable.");
    module.def("attendance", attendance, "model"_a, "logs"_a, py::kw_only(), "first"_a = py::none(),
               "last"_a = py::none(), "Sums up logs of watch(), by day and person.");
}

} // namespace bindings
