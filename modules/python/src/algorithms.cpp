// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "bindings.hpp"

#include <opencv2/xface.hpp>

#include <cfloat>

namespace bindings {
namespace {

using namespace py::literals;
using namespace cv::face;

template <typename Recognizer, typename Base>
using RecognizerBinding = py::class_<Recognizer, Base, std::shared_ptr<Recognizer>>;

/// A copy of the settings, with the fields that are named set to new values.
template <typename Params>
Params withFields(const Params& params, const py::dict& fields)
{
    const py::object copy = py::cast(params, py::return_value_policy::copy);
    for (const auto& [name, value] : fields)
    {
        if (!py::hasattr(copy, name))
            throw py::type_error("There is no setting named " + std::string(py::repr(name)));
        py::setattr(copy, name, value);
    }
    return copy.cast<Params>();
}

py::dict fieldsOf(const py::object& params)
{
    py::dict fields;
    for (const auto& [name, member] : py::dict(py::type::of(params).attr("__dict__")))
        if (PyObject_TypeCheck(member.ptr(), &PyProperty_Type))
            fields[name] = params.attr(name);
    return fields;
}

template <typename Params>
py::class_<Params> bindParams(py::module_& module, const char* name)
{
    py::class_<Params> binding(module, name,
                               "Settings. They start as the best that we know; keywords change them.");
    binding.def(py::init([](const py::kwargs& fields) { return withFields(Params(), fields); }))
        .def_readwrite("workingSize", &Params::workingSize)
        .def("__repr__",
             [name](const py::object& self) { return py::str("{}(**{})").format(name, fieldsOf(self)); });
    addPickling(binding, fieldsOf, [](const py::dict& fields) { return withFields(Params(), fields); });
    return binding;
}

/// Binds a class with both of cv2's spellings, Name.create() and Name_create().
template <typename Recognizer, typename Base>
RecognizerBinding<Recognizer, Base> bindRecognizer(py::module_& module, const char* name, const char* doc)
{
    using Params = decltype(std::declval<Recognizer>().getParams());
    const auto create = [](const std::optional<Params>& params, double threshold, const py::kwargs& fields) {
        auto recognizer = adopt(Recognizer::create(withFields(params.value_or(Params()), fields)));
        recognizer->setThreshold(threshold);
        return recognizer;
    };
    RecognizerBinding<Recognizer, Base> binding(module, name, doc);
    binding.def_static("create", create, "params"_a = py::none(), py::kw_only(), "threshold"_a = DBL_MAX,
                       "Creates the recognizer. Further keywords set fields of its params.");
    module.attr((std::string(name) + "_create").c_str()) = binding.attr("create");
    addPickling(
        binding, [](const Recognizer& self) { return toState(self); },
        [](const py::bytes& state) {
            auto recognizer = adopt(Recognizer::create());
            readState(*recognizer, state);
            return recognizer;
        });
    return binding;
}

/// Returns, as arrays, the matrices that a call fills in.
template <typename Call>
py::list matricesFrom(const Call& call)
{
    std::vector<cv::Mat> matrices;
    withoutGil([&] { call(matrices); });
    return toArrays(matrices);
}

template <typename Recognizer>
py::object projectionOf(const Recognizer& self)
{
    return toArray(self.getProjection());
}

void bindNetworks(py::module_& module)
{
    module.attr("CLASSIFIER_RIDGE") = int{CLASSIFIER_RIDGE};
    module.attr("CLASSIFIER_SVM") = int{CLASSIFIER_SVM};
    module.attr("CLASSIFIER_NEAREST") = int{CLASSIFIER_NEAREST};
    bindParams<NetworkParams>(module, "NetworkParams")
        .def_static("paper", NetworkParams::paper, "workingSize"_a = NetworkParams::paper().workingSize,
                    "blockSize"_a = NetworkParams::paper().blockSize.width)
        .def_readwrite("logarithm", &NetworkParams::logarithm)
        .def_readwrite("filterSize", &NetworkParams::filterSize)
        .def_readwrite("firstFilters", &NetworkParams::firstFilters)
        .def_readwrite("secondFilters", &NetworkParams::secondFilters)
        .def_readwrite("paperFilters", &NetworkParams::paperFilters)
        .def_readwrite("blockSize", &NetworkParams::blockSize)
        .def_readwrite("blockOverlap", &NetworkParams::blockOverlap)
        .def_readwrite("mirror", &NetworkParams::mirror)
        .def_readwrite("plainCounts", &NetworkParams::plainCounts)
        .def_readwrite("learnMetric", &NetworkParams::learnMetric)
        .def_readwrite("classifier", &NetworkParams::classifier)
        .def_readwrite("seed", &NetworkParams::seed)
        .def_readwrite("softCodes", &NetworkParams::softCodes)
        .def_readwrite("virtualPhotos", &NetworkParams::virtualPhotos);

    RecognizerBinding<NetworkRecognizer, GalleryRecognizer>(module, "NetworkRecognizer",
                                                            "The base of the four networks.")
        .def("getParams", &NetworkRecognizer::getParams)
        .def(
            "getFilters",
            [](const NetworkRecognizer& self, int stage) {
                return matricesFrom([&](auto& filters) { self.getFilters(stage, filters); });
            },
            "stage"_a, "Returns the filters of stage 1 or 2.")
        .def(
            "getStageMaps",
            [](const NetworkRecognizer& self, const Image& src, int stage) {
                return matricesFrom([&](auto& maps) { self.getStageMaps(src.mat, stage, maps); });
            },
            "src"_a, "stage"_a, "Returns the maps that stage 1 or 2 makes of a face.")
        .def(
            "getCodeMaps",
            [](const NetworkRecognizer& self, const Image& src) {
                return matricesFrom([&](auto& maps) { self.getCodeMaps(src.mat, maps); });
            },
            "src"_a, "Returns a face's hash codes: one map for each filter of the first stage.");
    bindRecognizer<L12D2PCANet, NetworkRecognizer>(module, "L12D2PCANet",
                                                   "Separable filters by L1-2DPCA. The one to start with.");
    bindRecognizer<L1PCANet, NetworkRecognizer>(module, "L1PCANet", "Whole-patch filters by L1-PCA.");
    bindRecognizer<PCANet, NetworkRecognizer>(module, "PCANet", "Whole-patch filters by PCA.");
    bindRecognizer<TwoDPCANet, NetworkRecognizer>(module, "TwoDPCANet", "Separable filters by 2DPCA.");
}

void bindDci(py::module_& module)
{
    bindParams<DCIParams>(module, "DCIParams")
        .def_static("paper", DCIParams::paper, "workingSize"_a = DCIParams::paper().workingSize)
        .def_readwrite("edgeMaps", &DCIParams::edgeMaps)
        .def_readwrite("rank", &DCIParams::rank);
    bindRecognizer<DCI, GalleryRecognizer>(module, "DCI", "Discriminative Common Images.")
        .def("getParams", &DCI::getParams)
        .def("getRank", &DCI::getRank)
        .def("getProjection", projectionOf<DCI>)
        .def(
            "getCommonImages",
            [](const DCI& self) { return matricesFrom([&](auto& images) { self.getCommonImages(images); }); },
            "Returns the common image of each person, in the order of getPeople().");
}

void bindSubspaces(py::module_& module)
{
    bindParams<SubspaceParams>(module, "SubspaceParams")
        .def_static("paper", SubspaceParams::paper, "workingSize"_a = SubspaceParams::paper().workingSize)
        .def_readwrite("edgeMaps", &SubspaceParams::edgeMaps)
        .def_readwrite("components", &SubspaceParams::components);
    RecognizerBinding<SubspaceRecognizer, GalleryRecognizer>(module, "SubspaceRecognizer",
                                                             "The base of the four subspace baselines.")
        .def("getParams", &SubspaceRecognizer::getParams)
        .def("getProjection", projectionOf<SubspaceRecognizer>);
    bindRecognizer<DCV, SubspaceRecognizer>(module, "DCV", "Discriminative Common Vectors.");
    bindRecognizer<DirectLDA, SubspaceRecognizer>(module, "DirectLDA",
                                                  "LDA in the span of the people's mean faces.");
    bindRecognizer<L1PCA, SubspaceRecognizer>(module, "L1PCA", "L1-PCA of whole faces.");
    bindRecognizer<L12DPCA, SubspaceRecognizer>(module, "L12DPCA", "L1-2DPCA of the rows of faces.");
}

std::shared_ptr<DnnRecognizer> createDnn(const Path& networkFile, double threshold)
{
    auto recognizer = adopt(withoutGil([&] { return DnnRecognizer::create(networkFile.bytes); }));
    recognizer->setThreshold(threshold);
    return recognizer;
}

void bindDnn(py::module_& module)
{
    const auto networkFileOf = [](const DnnRecognizer& self) { return toPathStr(self.getNetworkFile()); };
    RecognizerBinding<DnnRecognizer, GalleryRecognizer> binding(
        module, "DnnRecognizer", "A pretrained ONNX network, on aligned 112x112 colour faces.");
    binding.def_static("create", createDnn, "networkFile"_a, py::kw_only(), "threshold"_a = DBL_MAX)
        .def("getNetworkFile", networkFileOf);
    module.attr("DnnRecognizer_create") = binding.attr("create");
    addPickling(
        binding,
        [=](const DnnRecognizer& self) {
            return py::tuple(py::make_tuple(networkFileOf(self), toState(self)));
        },
        [](const py::tuple& state) {
            auto recognizer = createDnn(Path::from(state[0]), DBL_MAX);
            readState(*recognizer, state[1]);
            return recognizer;
        });
}

} // namespace

void bindAlgorithms(py::module_& module)
{
    bindNetworks(module);
    bindDci(module);
    bindSubspaces(module);
    bindDnn(module);
}

} // namespace bindings
