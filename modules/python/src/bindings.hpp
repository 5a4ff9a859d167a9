// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_PYTHON_SRC_BINDINGS_HPP
#define XFACE_PYTHON_SRC_BINDINGS_HPP

#include "conversions.hpp"

#include <opencv2/xface/gallery_recognizer.hpp>

#include <functional>

namespace bindings {

void bindGalleryRecognizer(py::module_& module);
void bindAlgorithms(py::module_& module);
void bindPhotos(py::module_& module);
void bindVideo(py::module_& module);

/// Makes a callback for any thread that calls a Python function, if it is not None, and lets Ctrl-C stop
/// the job. It returns false when the function returns a false value other than None.
std::function<bool(double)> toProgress(const py::object& function);

/// Prepares a new recognizer for Python: Ctrl-C stops its training.
template <typename Recognizer>
std::shared_ptr<Recognizer> adopt(const cv::Ptr<Recognizer>& recognizer)
{
    recognizer->setProgressCallback(toProgress(py::none()));
    return recognizer;
}

/// What a pickle holds of a recognizer.
py::bytes toState(const cv::face::GalleryRecognizer& recognizer);
void readState(cv::face::GalleryRecognizer& recognizer, const py::bytes& state);

/// Lets a class be pickled and copied through its state.
template <typename Class, typename GetState, typename FromState>
void addPickling(Class& binding, GetState getState, FromState fromState)
{
    binding.def(py::pickle(std::move(getState), std::move(fromState)));
    // Without this, pybind11 ends the process on pickle's protocols 0 and 1.
    binding.def("__reduce__", [](const py::object& self) {
        return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                              py::make_tuple(py::type::of(self)), self.attr("__getstate__")());
    });
}

} // namespace bindings

#endif
