// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "conversions.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace bindings {
namespace {

struct ElementType
{
    char format; ///< In the buffer protocol, and as a NumPy type code
    int depth;
};

constexpr std::array<ElementType, 8> kElementTypes = {{{'B', CV_8U},
                                                       {'f', CV_32F},
                                                       {'d', CV_64F},
                                                       {'H', CV_16U},
                                                       {'h', CV_16S},
                                                       {'i', CV_32S},
                                                       {'b', CV_8S},
                                                       {'e', CV_16F}}};

py::object checked(PyObject* result)
{
    if (result == nullptr)
        throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
}

std::string typeName(py::handle value)
{
    return Py_TYPE(value.ptr())->tp_name;
}

py::object inputs(const char* function)
{
    return py::module_::import("xface._inputs").attr(function);
}

/// Returns nothing unless the value is an image, or a region of one, that OpenCV can read where it is.
std::optional<cv::Mat> viewOf(py::handle value)
{
    Py_buffer view;
    if (PyObject_GetBuffer(value.ptr(), &view, PyBUF_RECORDS_RO) != 0)
    {
        PyErr_Clear();
        return std::nullopt;
    }
    const std::unique_ptr<Py_buffer, decltype(&PyBuffer_Release)> release(&view, PyBuffer_Release);
    // Windows calls 32-bit integers long.
    const char format = view.format[0] == 'l' && view.itemsize == 4 ? 'i' : view.format[0];
    const auto type =
        std::ranges::find_if(kElementTypes, [&](const ElementType& each) { return each.format == format; });
    if (type == kElementTypes.end() || (view.ndim != 2 && view.ndim != 3))
        return std::nullopt;

    const py::ssize_t rows = view.shape[0];
    const py::ssize_t columns = view.shape[1];
    const py::ssize_t channels = view.ndim == 3 ? view.shape[2] : 1;
    if (view.len == 0)
        return cv::Mat();
    const py::ssize_t pixel = channels * view.itemsize;
    const bool hasPackedRows = view.strides[0] >= columns * pixel && view.strides[1] == pixel &&
                               (channels == 1 || view.strides[2] == view.itemsize);
    // A single column is how old versions of cv2.imencode() give a file's bytes.
    if (!hasPackedRows || channels > 4 || columns == 1 || std::max(rows, columns) > INT_MAX)
        return std::nullopt;
    return cv::Mat(static_cast<int>(rows), static_cast<int>(columns),
                   CV_MAKETYPE(type->depth, static_cast<int>(channels)), view.buf, view.strides[0]);
}

AnyPhoto photoInMemory(py::handle value)
{
    if (value.is_none())
        return {cv::Mat(), {}};
    if (const std::optional<cv::Mat> view = viewOf(value))
        return {*view, py::reinterpret_borrow<py::object>(value)};

    const py::object plain = inputs("pixels_or_bytes")(value);
    if (py::isinstance<py::bytes>(plain))
        return {xfacekit::EncodedPhoto{plain.cast<std::string_view>()}, plain};
    if (const std::optional<cv::Mat> view = viewOf(plain))
        return {*view, plain};
    throw py::value_error("An image must have the shape (height, width) or (height, width, channels), not " +
                          std::string(py::str(plain.attr("shape"))));
}

} // namespace

AnyPhoto AnyPhoto::from(py::handle value)
{
    // Bytes are never a path here, or an upload could name a file on the server.
    if (isPath(value) && !py::isinstance<py::bytes>(value))
        return {Path::from(value).bytes, {}};
    return photoInMemory(value);
}

Image Image::from(py::handle value)
{
    const AnyPhoto photo = photoInMemory(value);
    if (const auto* pixels = std::get_if<cv::Mat>(&photo.source))
        return {*pixels, photo.owner};
    return {withoutGil([&] { return xfacekit::readColourPhoto(photo.source); }), {}};
}

Images Images::from(py::handle value)
{
    Images images;
    images.mats.reserve(py::len_hint(value));
    for (const py::handle item : value)
    {
        Image image = Image::from(item);
        images.mats.push_back(std::move(image.mat));
        if (image.owner)
            images.owners.append(image.owner);
    }
    return images;
}

Label Label::from(py::handle value)
{
    if (PyIndex_Check(value.ptr()) == 0)
        throw py::type_error("A label must be an integer, not " + std::string(py::repr(value)));
    const py::object number = checked(PyNumber_Index(value.ptr()));
    int overflow = 0;
    const long long wide = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
    if (overflow != 0 || wide < INT_MIN || wide > INT_MAX)
        throw std::overflow_error("The label " + std::string(py::str(number)) +
                                  " does not fit in 32 bits. Keep long IDs with setLabelInfo()");
    return {static_cast<int>(wide)};
}

Labels Labels::from(py::handle value)
{
    Labels labels;
    for (const py::handle item : inputs("each_label")(value))
        labels.values.push_back(Label::from(item).value);
    return labels;
}

Text Text::from(py::handle value)
{
    if (!PyUnicode_Check(value.ptr()))
        throw py::type_error("Expected a str, not " + typeName(value));
    return {py::bytes(checked(PyUnicode_AsEncodedString(value.ptr(), "utf-8", "surrogateescape")))};
}

Path Path::from(py::handle value)
{
    PyObject* bytes = nullptr;
    PyUnicode_FSConverter(value.ptr(), static_cast<void*>(&bytes));
    return {py::bytes(checked(bytes))};
}

bool isPath(py::handle value)
{
    return PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr()) || py::hasattr(value, "__fspath__");
}

py::str toStr(const std::string& bytes)
{
    return checked(
        PyUnicode_DecodeUTF8(bytes.data(), static_cast<py::ssize_t>(bytes.size()), "surrogateescape"));
}

py::str toPathStr(const std::string& bytes)
{
    return checked(PyUnicode_DecodeFSDefaultAndSize(bytes.data(), static_cast<py::ssize_t>(bytes.size())));
}

std::vector<std::string> toPaths(const py::object& value)
{
    std::vector<std::string> paths;
    for (const py::handle item : isPath(value) ? py::make_tuple(value) : py::tuple(value))
        paths.push_back(Path::from(item).bytes);
    return paths;
}

py::object toArray(const cv::Mat& mat)
{
    const auto type = std::ranges::find_if(
        kElementTypes, [&](const ElementType& each) { return each.depth == mat.depth(); });
    CV_Assert(type != kElementTypes.end());
    const py::tuple shape = mat.channels() == 1
                                ? py::tuple(py::make_tuple(mat.rows, mat.cols))
                                : py::tuple(py::make_tuple(mat.rows, mat.cols, mat.channels()));
    py::object array = py::module_::import("numpy").attr("empty")(shape, type->format);
    if (!mat.empty())
        mat.copyTo(cv::Mat(mat.rows, mat.cols, mat.type(), py::buffer(array).request(true).ptr));
    return array;
}

py::list toArrays(const std::vector<cv::Mat>& mats)
{
    py::list arrays;
    for (const cv::Mat& mat : mats)
        arrays.append(toArray(mat));
    return arrays;
}

} // namespace bindings
