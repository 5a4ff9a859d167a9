// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "bindings.hpp"
#include "results.hpp"

namespace bindings {
namespace {

/// Raises an xface.error that is also a cv2.error and, for a bad argument, one of Python's own kinds.
void raiseError(const std::string& message, int code, PyObject* kind = PyExc_Exception)
{
    const py::object error = make("make_error", toStr(message), code, py::handle(kind));
    PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
}

void translate(std::exception_ptr thrown) // NOLINT(performance-unnecessary-value-param): pybind11's signature
{
    try
    {
        std::rethrow_exception(std::move(thrown));
    }
    catch (const cv::Exception& error)
    {
        raiseError(error.err, error.code);
    }
    catch (const py::type_error& error)
    {
        raiseError(error.what(), cv::Error::StsBadArg, PyExc_TypeError);
    }
    catch (const py::value_error& error)
    {
        raiseError(error.what(), cv::Error::StsBadArg, PyExc_ValueError);
    }
    catch (const std::overflow_error& error)
    {
        raiseError(error.what(), cv::Error::StsOutOfRange, PyExc_OverflowError);
    }
}

} // namespace
} // namespace bindings

PYBIND11_MODULE(_xface, module)
{
    module.attr("__version__") = XFACE_VERSION;
    pybind11::register_local_exception_translator(bindings::translate);
    module.def("setNumThreads", cv::setNumThreads, pybind11::arg("nthreads"),
               "Sets the threads of the OpenCV that xface is linked to.");
    bindings::bindGalleryRecognizer(module);
    bindings::bindAlgorithms(module);
    bindings::bindPhotos(module);
    bindings::bindVideo(module);
}
