// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "bindings.hpp"

namespace bindings {
namespace {

void translate(std::exception_ptr thrown) // NOLINT(performance-unnecessary-value-param): pybind11's signature
{
    try
    {
        std::rethrow_exception(std::move(thrown));
    }
    catch (const cv::Exception& exception)
    {
        const py::object type = py::module_::import("xface._types").attr("error");
        PyErr_SetObject(type.ptr(), type(toStr(exception.err), int{exception.code}).ptr());
    }
}

} // namespace
} // namespace bindings

PYBIND11_MODULE(_xface, module)
{
    module.attr("__version__") = XFACE_VERSION;
    pybind11::register_local_exception_translator(bindings::translate);
    module.def("setNumThreads", cv::setNumThreads, pybind11::arg("count"),
               "Sets the threads of the OpenCV that xface is linked to.");
    bindings::bindGalleryRecognizer(module);
    bindings::bindAlgorithms(module);
    bindings::bindPhotos(module);
}
