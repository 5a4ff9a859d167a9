// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "bindings.hpp"

#include <opencv2/xface/dnn_recognizer.hpp>

#include <cfloat>
#include <chrono>

namespace bindings {
namespace {

using namespace py::literals;
using cv::face::GalleryRecognizer;
using cv::face::StandardCollector;
using GalleryBinding = py::class_<GalleryRecognizer, std::shared_ptr<GalleryRecognizer>>;

/// Every call that can wait for a training must release the GIL, which that training's callback needs.
using ReleaseGil = py::call_guard<py::gil_scoped_release>;

template <void (GalleryRecognizer::*method)(cv::InputArrayOfArrays, cv::InputArray)>
void learnFrom(GalleryRecognizer& self, const Images& src, const Labels& labels)
{
    (self.*method)(src.mats, labels.values);
}

void bindCollector(py::module_& module)
{
    const auto create = [](double threshold) { return std::make_shared<StandardCollector>(threshold); };
    py::class_<StandardCollector, std::shared_ptr<StandardCollector>>(
        module, "StandardCollector", py::module_local(),
        "Keeps the distances below its threshold that predict_collect() finds.")
        .def_static("create", create, "threshold"_a = DBL_MAX)
        .def("getMinLabel", &StandardCollector::getMinLabel)
        .def("getMinDist", &StandardCollector::getMinDist)
        .def("getResults", &StandardCollector::getResults, "sorted"_a = false,
             "Returns (label, distance) pairs.");
    module.def("StandardCollector_create", create, "threshold"_a = DBL_MAX);
}

void bindTraining(GalleryBinding& binding)
{
    binding
        .def("train", learnFrom<&GalleryRecognizer::train>, "src"_a, "labels"_a, ReleaseGil(),
             "Learns from cropped faces and enrols them in place of any earlier gallery.")
        .def("update", learnFrom<&GalleryRecognizer::update>, "src"_a, "labels"_a, ReleaseGil(),
             "Enrols more faces.")
        .def(
            "learn",
            [](GalleryRecognizer& self, const Images& src, const std::optional<Labels>& labels) {
                self.learn(src.mats, labels ? cv::_InputArray(labels->values) : cv::_InputArray());
            },
            "src"_a, "labels"_a = py::none(), ReleaseGil(),
            "Learns from a training set, and leaves the gallery empty for update().")
        .def(
            "remove", [](GalleryRecognizer& self, Label label) { self.remove(label.value); }, "label"_a,
            ReleaseGil(), "Takes a person's features and label info out of the model.")
        .def(
            "calibrate",
            [](GalleryRecognizer& self, const Images& strangers, double rate) {
                self.calibrate(strangers.mats, rate);
            },
            "strangers"_a, "rate"_a = 0.01, ReleaseGil(),
            "Keeps the strangers as a background, and sets the scale so that this share of them is below 50.")
        .def("getBackgroundSize", &GalleryRecognizer::getBackgroundSize,
             "Counts the faces kept from calibrate().")
        .def("clearBackground", &GalleryRecognizer::clearBackground, ReleaseGil(), "Undoes calibrate().")
        .def("hasScale", &GalleryRecognizer::hasScale,
             "Tells whether about one stranger in a hundred is below 50.")
        .def("clear", &GalleryRecognizer::clear, ReleaseGil(),
             "Forgets everything but the settings and the threshold.")
        .def(
            "setProgressCallback",
            [](GalleryRecognizer& self, const py::object& callback) {
                self.setProgressCallback(toProgress(callback));
            },
            "callback"_a,
            "Sets a function that training calls with the share done. Returning False cancels it.")
        .def("getProgress", &GalleryRecognizer::getProgress)
        .def("cancel", &GalleryRecognizer::cancel,
             "Makes a training that runs on another thread raise an error.");
}

std::pair<int, double> predict(const GalleryRecognizer& self, const Image& src)
{
    std::pair<int, double> answer;
    self.predict(src.mat, answer.first, answer.second);
    return answer;
}

/// Returns, as two arrays, the two vectors that a call fills.
template <typename Second, typename Call>
py::tuple arraysFrom(const Call& call)
{
    std::vector<int> labels;
    std::vector<Second> second;
    withoutGil([&] { call(labels, second); });
    return py::make_tuple(toArray(labels), toArray(second));
}

py::tuple predictTop(const GalleryRecognizer& self, const Image& src, int count)
{
    return arraysFrom<double>(
        [&](auto& labels, auto& distances) { self.predictTop(src.mat, count, labels, distances); });
}

py::tuple predictPooled(const GalleryRecognizer& self, const Images& src, int count)
{
    return arraysFrom<double>(
        [&](auto& labels, auto& distances) { self.predictPooled(src.mats, count, labels, distances); });
}

template <void (GalleryRecognizer::*method)(cv::InputArrayOfArrays, std::vector<int>&, std::vector<double>&)
              const>
py::tuple predictEach(const GalleryRecognizer& self, const Images& src)
{
    return arraysFrom<double>(
        [&](auto& labels, auto& distances) { (self.*method)(src.mats, labels, distances); });
}

py::tuple getPeople(const GalleryRecognizer& self)
{
    return arraysFrom<int>([&](auto& labels, auto& photoCounts) { self.getPeople(labels, photoCounts); });
}

/// As cv2.face gives them: a column with a label for each photo, or None.
py::object getLabels(const GalleryRecognizer& self)
{
    const py::tuple people = getPeople(self);
    if (py::len(people[0]) == 0)
        return py::none();
    return people[0].attr("repeat")(people[1]).attr("reshape")(-1, 1);
}

py::object getFeatures(const GalleryRecognizer& self, const Image& src)
{
    cv::Mat features;
    withoutGil([&] { self.getFeatures(src.mat, features); });
    return toArray(features);
}

/// C++ gives only the base class, so the clone's state goes into a recognizer of the right one.
std::shared_ptr<GalleryRecognizer> cloneEmpty(const GalleryRecognizer& self)
{
    const auto* dnn = dynamic_cast<const cv::face::DnnRecognizer*>(&self);
    const auto typed = withoutGil([&]() -> cv::Ptr<GalleryRecognizer> {
        if (dnn != nullptr)
            return cv::face::DnnRecognizer::create(dnn->getNetworkFile());
        return cv::face::createRecognizer(self.getAlgorithm());
    });
    readState(*typed, toState(*self.cloneEmpty()));
    return adopt(typed);
}

void bindPrediction(GalleryBinding& binding)
{
    binding
        .def("predict", predict, "src"_a, ReleaseGil(),
             "Returns (label, distance). The label is -1 for a stranger.")
        .def(
            "predict_label",
            [](const GalleryRecognizer& self, const Image& src) { return self.predict(src.mat); }, "src"_a,
            ReleaseGil())
        .def(
            "predict_collect",
            [](const GalleryRecognizer& self, const Image& src, StandardCollector& collector) {
                StandardCollector own = collector;
                withoutGil([&] {
                    self.predict(src.mat, cv::Ptr<StandardCollector>(&own, [](StandardCollector*) {}));
                });
                collector = own;
            },
            "src"_a, "collector"_a, "Sends the collector one distance for each person.")
        .def("predictTop", predictTop, "src"_a, "count"_a,
             "Returns (labels, distances) of the nearest people, whatever the threshold.")
        .def("predictPooled", predictPooled, "src"_a, "count"_a,
             "As predictTop(), for several faces of one person.")
        .def("predictNearest", predictEach<&GalleryRecognizer::predictNearest>, "src"_a,
             "As predictBatch(), whatever the threshold.")
        .def("predictBatch", predictEach<&GalleryRecognizer::predictBatch>, "src"_a,
             "Returns (labels, distances) for many faces, on all threads.")
        .def(
            "verify",
            [](const GalleryRecognizer& self, const Image& src, Label label) {
                return self.verify(src.mat, label.value);
            },
            "src"_a, "label"_a, ReleaseGil(), "Returns the distance from a face to one enrolled person.")
        .def(
            "compare",
            [](const GalleryRecognizer& self, const Image& first, const Image& second) {
                return self.compare(first.mat, second.mat);
            },
            "first"_a, "second"_a, ReleaseGil(), "Returns the distance between two faces.")
        .def("getFeatures", getFeatures, "src"_a,
             "Returns what the recognizer sees of a face, as one float32 row.");
}

void bindContents(GalleryBinding& binding)
{
    binding.def("getPeople", getPeople, "Returns (labels, photo counts) of the people enrolled.")
        .def("getLabels", getLabels,
             "Returns a column with the label of each enrolled photo, in rising order.")
        .def("empty", &GalleryRecognizer::empty)
        .def("getThreshold", &GalleryRecognizer::getThreshold)
        .def("setThreshold", &GalleryRecognizer::setThreshold, "threshold"_a,
             "Sets the distance from which predict() answers -1. 50 turns strangers away.")
        .def("setThreshold", &GalleryRecognizer::setThreshold, "val"_a, "The same, with cv2's keyword.")
        .def(
            "setLabelInfo",
            [](GalleryRecognizer& self, Label label, const Text& info) {
                self.setLabelInfo(label.value, info.bytes);
            },
            "label"_a, "strInfo"_a)
        .def(
            "getLabelInfo",
            [](const GalleryRecognizer& self, Label label) { return toStr(self.getLabelInfo(label.value)); },
            "label"_a)
        .def(
            "getLabelsByString",
            [](const GalleryRecognizer& self, const Text& text) {
                return toArray(self.getLabelsByString(text.bytes));
            },
            "str"_a)
        .def(
            "setMetadata",
            [](GalleryRecognizer& self, const Text& key, const Text& value) {
                self.setMetadata(key.bytes, value.bytes);
            },
            "key"_a, "value"_a, "Keeps a value with the model and its file.")
        .def(
            "getMetadata",
            [](const GalleryRecognizer& self, const Text& key) { return toStr(self.getMetadata(key.bytes)); },
            "key"_a)
        .def("cloneEmpty", cloneEmpty, "Returns a new recognizer with the same algorithm and settings.")
        .def("getAlgorithm", &GalleryRecognizer::getAlgorithm)
        .def("getDefaultName", &GalleryRecognizer::getDefaultName)
        .def(
            "savePrivate",
            [](const GalleryRecognizer& self, const Path& file, bool replace) {
                self.savePrivate(file.bytes, replace);
            },
            "filename"_a, "replace"_a = false, ReleaseGil(),
            "Saves the model as a file that only its owner can read.")
        .def(
            "read", [](GalleryRecognizer& self, const Path& file) { self.read(file.bytes); }, "filename"_a,
            ReleaseGil(), "Replaces the model with a saved one of the same algorithm.");
    for (const char* name : {"write", "save"})
        binding.def(
            name, [](const GalleryRecognizer& self, const Path& file) { self.write(file.bytes); },
            "filename"_a, ReleaseGil(), "Saves the model. The file is replaced whole or not at all.");
}

} // namespace

std::function<bool(double)> toProgress(const py::object& function)
{
    using Clock = std::chrono::steady_clock;
    if (!function.is_none() && PyCallable_Check(function.ptr()) == 0)
        throw py::type_error("The progress callback must be callable or None");
    const std::shared_ptr<py::object> shared(new py::object(function), [](py::object* object) {
        const py::gil_scoped_acquire gil;
        delete object;
    });
    // Waiting for the GIL takes milliseconds while another thread runs Python, so it is done only now and then.
    return [shared, due = Clock::time_point()](double share) mutable {
        if (share < 1 && Clock::now() < due)
            return true;
        const py::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0)
            throw py::error_already_set();
        const py::object answer = shared->is_none() ? py::none() : (*shared)(share);
        due = Clock::now() + std::chrono::milliseconds(50);
        return answer.is_none() || py::bool_(answer);
    };
}

py::bytes toState(const GalleryRecognizer& recognizer)
{
    return withoutGil([&] {
        cv::FileStorage storage(".json", cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
        recognizer.write(storage);
        return storage.releaseAndGetString();
    });
}

void readState(GalleryRecognizer& recognizer, const py::bytes& state)
{
    const std::string text = state;
    withoutGil([&] {
        recognizer.read(cv::FileStorage(text, cv::FileStorage::READ | cv::FileStorage::MEMORY).root());
    });
}

void bindGalleryRecognizer(py::module_& module)
{
    bindCollector(module);
    GalleryBinding binding(module, "GalleryRecognizer",
                           "The methods of cv2.face.FaceRecognizer, and calls to manage a gallery.");
    bindTraining(binding);
    bindPrediction(binding);
    bindContents(binding);

    module.def("getInstructionSet", cv::face::getInstructionSet);
    module.def("getRecognizerNames", cv::face::getRecognizerNames);
    module.def(
        "createRecognizer",
        [](const Text& algorithm) { return adopt(cv::face::createRecognizer(algorithm.bytes)); },
        "algorithm"_a, "Creates a recognizer with its default settings from the name of its class.");
    module.def(
        "loadRecognizer",
        [](const Path& file) {
            return adopt(withoutGil([&] { return cv::face::loadRecognizer(file.bytes); }));
        },
        "filename"_a, "Loads a saved xface model of any algorithm.");
}

} // namespace bindings
