// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_PYTHON_SRC_CONVERSIONS_HPP
#define XFACE_PYTHON_SRC_CONVERSIONS_HPP

#include <opencv2/core.hpp>
#include <pybind11/stl.h>
#include <xfacekit/photo_file.hpp>

#include <string>
#include <vector>

// Only NumPy arrays and plain values cross the boundary, so the package works beside any cv2.
// Arrays cross through Python's buffer protocol, so one build works with every NumPy. Never include
// pybind11/numpy.h: before 2.12 it misreads NumPy 2's arrays without a word.

namespace bindings {

namespace py = pybind11;

// Each of these is a parameter type whose conversion raises an error that names the cause.

/// A path, or whatever Image takes. Valid for the length of the call.
struct AnyPhoto
{
    xfacekit::PhotoSource source;
    py::object owner;

    static AnyPhoto from(py::handle value);
};

/// The pixels of whatever xface._inputs.pixels_or_bytes() takes, valid for the length of the call.
/// None is an empty image.
struct Image
{
    cv::Mat mat;
    py::object owner;

    static Image from(py::handle value);
};

/// Any iterable of images.
struct Images
{
    std::vector<cv::Mat> mats;
    py::list owners;

    static Images from(py::handle value);
};

struct Label
{
    int value = 0;

    static Label from(py::handle value);
};

/// A sequence of labels, or an array of them in a row or a column.
struct Labels
{
    std::vector<int> values;

    static Labels from(py::handle value);
};

/// A str as UTF-8, with surrogate escapes for other bytes.
struct Text
{
    std::string bytes;

    static Text from(py::handle value);
};

/// A str, bytes or os.PathLike, in the file system's encoding.
struct Path
{
    std::string bytes;

    static Path from(py::handle value);
};

bool isPath(py::handle value);

py::str toStr(const std::string& bytes);
py::str toPathStr(const std::string& bytes);

/// One path, or any iterable of them.
std::vector<std::string> toPaths(const py::object& value);

/// Copies a matrix into a NumPy array of the shape that cv2 would give it.
py::object toArray(const cv::Mat& mat);
py::list toArrays(const std::vector<cv::Mat>& mats);

template <typename T>
py::object toArray(const std::vector<T>& values)
{
    return toArray(values.empty() ? cv::Mat(0, 1, cv::traits::Type<T>::value) : cv::Mat(values))
        .attr("ravel")();
}

/// Runs a job that touches no Python object, while other Python threads go on.
template <typename Job>
auto withoutGil(const Job& job)
{
    const py::gil_scoped_release release;
    return job();
}

} // namespace bindings

namespace pybind11::detail {

#define XFACE_PARAMETER_TYPE(Type, description)                                                              \
    template <>                                                                                              \
    struct type_caster<bindings::Type>                                                                       \
    {                                                                                                        \
        PYBIND11_TYPE_CASTER(bindings::Type, const_name(description));                                       \
        bool load(handle source, bool)                                                                       \
        {                                                                                                    \
            value = bindings::Type::from(source);                                                            \
            return true;                                                                                     \
        }                                                                                                    \
    }

XFACE_PARAMETER_TYPE(AnyPhoto, "Photo");
XFACE_PARAMETER_TYPE(Image, "Image");
XFACE_PARAMETER_TYPE(Images, "Iterable[Image]");
XFACE_PARAMETER_TYPE(Label, "int");
XFACE_PARAMETER_TYPE(Labels, "ArrayLike");
XFACE_PARAMETER_TYPE(Text, "str");
XFACE_PARAMETER_TYPE(Path, "str | os.PathLike");

/// A size is a (width, height) pair, as in cv2.
template <>
struct type_caster<cv::Size>
{
    PYBIND11_TYPE_CASTER(cv::Size, const_name("tuple[int, int]"));

    bool load(handle source, bool convert)
    {
        make_caster<std::pair<int, int>> pair;
        if (!pair.load(source, convert))
            return false;
        std::tie(value.width, value.height) = cast_op<std::pair<int, int>>(pair);
        return true;
    }

    static handle cast(cv::Size size, return_value_policy, handle)
    {
        return pybind11::make_tuple(size.width, size.height).release();
    }
};

} // namespace pybind11::detail

#endif
