// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "bindings.hpp"
#include "results.hpp"

#include <xfacekit/model_file.hpp>
#include <xfacekit/synthetic.hpp>

#include <mutex>

namespace bindings {
namespace {

using namespace py::literals;
using namespace xfacekit;
using cv::face::GalleryRecognizer;

const int kSmallestFace = FinderOptions().smallestFace;

std::string orEmpty(const std::optional<Path>& path)
{
    return path ? path->bytes : std::string();
}

FinderOptions toOptions(bool cropped, const std::optional<Path>& yunet, int smallestFace)
{
    return {cropped, orEmpty(yunet), smallestFace};
}

/// One photo or folder, or many. Valid while this lives.
struct PhotoSources
{
    std::vector<PhotoSource> sources;
    py::list owners;

    explicit PhotoSources(const py::object& photos)
    {
        for (const py::handle item : py::module_::import("xface._inputs").attr("each_photo")(photos))
        {
            AnyPhoto photo = AnyPhoto::from(item);
            sources.push_back(std::move(photo.source));
            if (photo.owner)
                owners.append(photo.owner);
        }
    }
};

void warnUnlessScaled(const PhotoRecognizer& model)
{
    if (!model.threshold() && PyErr_WarnEx(PyExc_UserWarning, kNoScaleAdvice, 1) != 0)
        throw py::error_already_set();
}

ShowProgress toShowProgress(const py::object& function)
{
    return [proceed = toProgress(function)](double share) {
        if (!proceed(share))
            CV_Error(cv::Error::StsError, "Cancelled by the progress callback");
    };
}

std::vector<Face> findFaces(const FaceFinder& finder, const AnyPhoto& photo)
{
    return withoutGil([&] {
        if (const auto* file = std::get_if<std::string>(&photo.source))
            return finder.findInFile(*file);
        SearchedFile searched = finder.searchFile(photo.source);
        if (!searched.error.empty())
            CV_Error(cv::Error::StsBadArg, searched.error);
        return std::move(searched.faces);
    });
}

PhotoRecognizer adopted(PhotoRecognizer model)
{
    adopt(model.recognizer());
    return model;
}

PhotoRecognizer create(const std::optional<Text>& algorithm, const std::optional<Path>& network, bool cropped,
                       const std::optional<Path>& yunet, int smallestFace)
{
    if (algorithm && network)
        throw py::type_error("Give an algorithm or a network, not both");
    const FinderOptions options = toOptions(cropped, yunet, smallestFace);
    return adopted(withoutGil([&] {
        return network ? PhotoRecognizer::withNetwork(network->bytes, options)
                       : PhotoRecognizer(algorithm ? algorithm->bytes : kDefaultAlgorithm, options);
    }));
}

PhotoRecognizer load(const Path& file, const std::optional<Path>& network, const std::optional<Path>& yunet,
                     int smallestFace)
{
    return adopted(withoutGil(
        [&] { return PhotoRecognizer::load(file.bytes, orEmpty(yunet), smallestFace, orEmpty(network)); }));
}

std::recursive_mutex changeMutex;

/// Runs a change of a PhotoRecognizer without the GIL. Two at once could give one label to two people.
template <typename Change>
auto inTurn(const Change& change)
{
    return withoutGil([&] {
        const std::lock_guard<std::recursive_mutex> lock(changeMutex);
        return change();
    });
}

py::object enrol(PhotoRecognizer& self, const py::object& photos, const std::optional<Text>& name, bool twins,
                 const py::object& progress)
{
    if (!name && (!isPath(photos) || py::isinstance<py::bytes>(photos)))
        throw py::type_error("photos must be the path of a folder or a list file, unless a name is given");
    const PhotoSources given(photos);
    const ShowProgress show = toShowProgress(progress);
    const Enrolment done = inTurn([&] {
        const PhotoList list = name ? listSourcesOf(name->bytes, given.sources)
                                    : listPhotos(std::get<std::string>(given.sources.at(0)));
        return self.enrol(list, show, twins ? Twins::kAllow : Twins::kRefuse);
    });
    return toPython(done);
}

py::object calibrate(PhotoRecognizer& self, const py::object& photos, double rate, const py::object& progress)
{
    const PhotoSources given(photos);
    const ShowProgress show = toShowProgress(progress);
    const Calibration done =
        inTurn([&] { return self.calibrate(listSourcesOf("stranger", given.sources), rate, show); });
    return make("Calibration", done.faces, toList(done.skipped));
}

py::object changeFile(const Path& file, const py::function& change, const std::optional<Path>& network,
                      const std::optional<Path>& yunet, int smallestFace)
{
    py::object result;
    const auto callPython = [&](const PhotoRecognizer& model) {
        const py::gil_scoped_acquire acquire;
        result = change(adopted(model));
    };
    withoutGil(
        [&] { changeModelFile(file.bytes, callPython, orEmpty(yunet), smallestFace, orEmpty(network)); });
    return result;
}

py::list identifyFiles(const PhotoRecognizer& self, const py::object& photos)
{
    warnUnlessScaled(self);
    const std::vector<std::string> paths = toPaths(photos);
    const ShowProgress allowInterrupt = toShowProgress(py::none());
    std::vector<IdentifiedFile> results;
    withoutGil([&] {
        self.identifyFiles(expandFolders(paths), [&](const IdentifiedFile& file) {
            results.push_back(file);
            allowInterrupt(0);
        });
    });
    return toList(results);
}

py::list identify(const PhotoRecognizer& self, const AnyPhoto& photo)
{
    warnUnlessScaled(self);
    const std::vector<Face> faces = findFaces(self.finder(), photo);
    return toList(withoutGil([&] { return self.match(faces); }));
}

using PhotoRecognizerState = std::tuple<std::shared_ptr<GalleryRecognizer>, int, std::optional<double>>;

PhotoRecognizerState stateOf(const PhotoRecognizer& self)
{
    return {self.recognizer(), self.finder().options().smallestFace, self.threshold()};
}

PhotoRecognizer fromState(const PhotoRecognizerState& state)
{
    const auto& [recognizer, smallestFace, threshold] = state;
    FinderOptions options = recordedFinder(*recognizer);
    options.smallestFace = smallestFace;
    PhotoRecognizer model(cv::Ptr<GalleryRecognizer>{recognizer}, FaceFinder{options});
    if (threshold && threshold != model.threshold())
        model.setThreshold(*threshold);
    return model;
}

void bindPhotoRecognizer(py::module_& module)
{
    py::class_<PhotoRecognizer> binding(module, "PhotoRecognizer",
                                        "From whole photos to names, as the xface command does it.");
    binding
        .def(py::init(&create), "algorithm"_a = py::none(), py::kw_only(), "network"_a = py::none(),
             "cropped"_a = false, "yunet"_a = py::none(), "smallestFace"_a = kSmallestFace)
        .def_static(
            "load", load, "file"_a, py::kw_only(), "network"_a = py::none(), "yunet"_a = py::none(),
            "smallestFace"_a = kSmallestFace,
            "Loads a model with the face finder that it records. The paths say where its networks are now.")
        .def_static("changeFile", changeFile, "file"_a, "change"_a, py::kw_only(), "network"_a = py::none(),
                    "yunet"_a = py::none(), "smallestFace"_a = kSmallestFace,
                    "Loads a model, calls change(model) and saves it, under the lock that the command takes.")
        .def(
            "save",
            [](const PhotoRecognizer& self, const Path& file, bool replace) {
                withoutGil([&] { createModelFile(file.bytes, self, replace); });
            },
            "file"_a, py::kw_only(), "replace"_a = false,
            "Saves the model as a file that only its owner can read.")
        .def_property_readonly(
            "recognizer",
            [](const PhotoRecognizer& self) { return std::shared_ptr<GalleryRecognizer>(self.recognizer()); })
        .def("enrol", enrol, "photos"_a, py::kw_only(), "name"_a = py::none(), "twins"_a = false,
             "progress"_a = py::none(),
             "Adds a folder of people's folders, or a list file. With a name, adds photos and folders of one "
             "person.")
        .def("calibrate", calibrate, "photos"_a, py::kw_only(), "rate"_a = 0.01, "progress"_a = py::none(),
             "Sets the scale by photos and folders that show nobody who is enrolled.")
        .def_property_readonly(
            "threshold", &PhotoRecognizer::threshold,
            "The distance from which a face is a stranger's. With None, nobody is accepted.")
        .def("setThreshold", &PhotoRecognizer::setThreshold, "threshold"_a,
             "Overrides the threshold in this object, and not in its file.")
        .def(
            "remove",
            [](PhotoRecognizer& self, const Text& name) {
                return toPython(inTurn([&] { return self.remove(name.bytes); }));
            },
            "name"_a)
        .def("people", [](const PhotoRecognizer& self) { return toList(self.people()); })
        .def("identify", identify, "photo"_a, "Finds and names the faces of a photo, largest first.")
        .def("identifyFiles", identifyFiles, "photos"_a,
             "Reads and identifies files and folders on all threads.")
        .def(
            "verify",
            [](const PhotoRecognizer& self, const AnyPhoto& photo, const Text& name) {
                const std::vector<Face> faces = findFaces(self.finder(), photo);
                return toPython(withoutGil([&] { return self.verify(faces, name.bytes); }));
            },
            "photo"_a, "name"_a, "Returns the face of a photo that is nearest to the named person.");
    addPickling(binding, stateOf, fromState);
}

} // namespace

void bindPhotos(py::module_& module)
{
    py::class_<FaceFinder>(module, "FaceFinder",
                           "Finds the faces in photos, and crops them for a recognizer.")
        .def(py::init([](const std::optional<Path>& yunet, int smallestFace, bool networkCrops) {
                 return FaceFinder({false, orEmpty(yunet), smallestFace, networkCrops});
             }),
             py::kw_only(), "yunet"_a = py::none(), "smallestFace"_a = kSmallestFace,
             "networkCrops"_a = false)
        .def(
            "find",
            [](const FaceFinder& self, const AnyPhoto& photo) { return toList(findFaces(self, photo)); },
            "photo"_a, "Returns the faces of a photo, largest first.");
    bindPhotoRecognizer(module);

    module.def(
        "loadFaces",
        [](const Path& photos, bool cropped, const std::optional<Path>& yunet, int smallestFace,
           const py::object& progress) {
            const ShowProgress show = toShowProgress(progress);
            return toPython(withoutGil([&] {
                return loadFaces(listPhotos(photos.bytes),
                                 FaceFinder(toOptions(cropped, yunet, smallestFace)), show);
            }));
        },
        "photos"_a, py::kw_only(), "cropped"_a = false, "yunet"_a = py::none(),
        "smallestFace"_a = kSmallestFace, "progress"_a = py::none(),
        "Crops the faces of a folder of people's folders, or of a list file.");
    module.def(
        "syntheticFaces",
        [](int people, int photos, int seed) {
            SyntheticOptions options;
            options.seed = seed;
            return toPython(
                LoadedFaces{withoutGil([&] { return syntheticFaces(people, photos, options); }), {}});
        },
        "people"_a, "photos"_a, py::kw_only(), "seed"_a = 0,
        "Draws cropped faces of people who do not exist.");
}

} // namespace bindings
