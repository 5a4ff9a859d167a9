// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_PYTHON_SRC_CONVERSIONS_HPP
#define XFACE_PYTHON_SRC_CONVERSIONS_HPP

#include <opencv2/core.hpp>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <string>
#include <vector>

// Only NumPy arrays and plain values cross the boundary, so the package works beside any cv2.

namespace bindings {

namespace py = pybind11;

// Each of these is a parameter type whose conversion raises an error that names the cause.

/// A view of an array's pixels, valid for the length of the call. None is an empty image.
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

/// Shares the pixels of a matrix that the caller may change.
py::array toArray(const cv::Mat& mat);
py::list toArrays(const std::vector<cv::Mat>& mats);

template <typename T>
py::array_t<T> toArray(const std::vector<T>& values)
{
    return py::array_t<T>(static_cast<py::ssize_t>(values.size()), values.data());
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

XFACE_PARAMETER_TYPE(Image, "ArrayLike");
XFACE_PARAMETER_TYPE(Images, "Iterable[ArrayLike]");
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
