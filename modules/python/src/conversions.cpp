// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "conversions.hpp"

#include <array>
#include <climits>

namespace bindings {
namespace {

struct ElementType
{
    char kind;
    int depth;
    const char* name;
};

constexpr std::array<ElementType, 8> kElementTypes = {{{'u', CV_8U, "uint8"},
                                                       {'f', CV_32F, "float32"},
                                                       {'f', CV_64F, "float64"},
                                                       {'u', CV_16U, "uint16"},
                                                       {'i', CV_16S, "int16"},
                                                       {'i', CV_32S, "int32"},
                                                       {'i', CV_8S, "int8"},
                                                       {'f', CV_16F, "float16"}}};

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

py::array asArray(py::handle value)
{
    return py::reinterpret_borrow<py::object>(value);
}

/// Returns OpenCV's depth for the array, which it narrows first if it holds wider integers.
int adoptDepth(py::array& array)
{
    const char kind = array.dtype().kind();
    for (const ElementType& type : kElementTypes)
        if (type.kind == kind && CV_ELEM_SIZE1(type.depth) == array.itemsize())
        {
            if (array.dtype().byteorder() == '>')
                array = array.attr("astype")(type.name);
            return type.depth;
        }
    if (kind != 'i' && kind != 'u')
        throw py::type_error("An image must hold integers or floats, not " +
                             std::string(py::str(array.dtype())));
    array = array.attr("clip")(kind == 'i' ? INT_MIN : 0, INT_MAX).attr("astype")("int32");
    return CV_32S;
}

/// True for whole images and for their regions, which OpenCV can read where they are.
bool hasPackedRows(const py::array& array, py::ssize_t channels)
{
    const py::ssize_t pixel = channels * array.itemsize();
    const bool isAligned = (array.flags() & py::detail::npy_api::NPY_ARRAY_ALIGNED_) != 0;
    return isAligned && array.strides(1) == pixel && array.strides(0) >= array.shape(1) * pixel &&
           (channels == 1 || array.strides(2) == array.itemsize());
}

} // namespace

Image Image::from(py::handle value)
{
    if (value.is_none())
        return {};
    py::array array = asArray(value);
    if (array.ndim() == 0)
        throw py::type_error("An image must be an array, not " + typeName(value));
    const py::ssize_t channels = array.ndim() == 3 ? array.shape(2) : 1;
    if (array.ndim() == 1 || array.ndim() > 3 || channels > 4 ||
        std::max(array.shape(0), array.shape(1)) > INT_MAX)
        throw py::value_error(
            "An image must have the shape (height, width) or (height, width, channels), not " +
            std::string(py::str(array.attr("shape"))));
    if (array.size() == 0)
        return {};

    const int depth = adoptDepth(array);
    if (!hasPackedRows(array, channels))
        array = array.attr("copy")();
    return {cv::Mat(static_cast<int>(array.shape(0)), static_cast<int>(array.shape(1)),
                    CV_MAKETYPE(depth, static_cast<int>(channels)), const_cast<void*>(array.data()),
                    array.strides(0)),
            array};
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
    // As objects, each label keeps its own type, so that an error shows the one at fault.
    const py::array array = py::module_::import("numpy").attr("asarray")(value, "object");
    if (array.attr("squeeze")().attr("ndim").cast<int>() > 1)
        throw py::value_error("Labels must be in one row or one column");
    Labels labels;
    for (const py::handle item : array.attr("flat"))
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
    PyUnicode_FSConverter(value.ptr(), &bytes);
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

py::array toArray(const cv::Mat& mat)
{
    const auto type = std::find_if(kElementTypes.begin(), kElementTypes.end(),
                                   [&](const ElementType& each) { return each.depth == mat.depth(); });
    CV_Assert(type != kElementTypes.end() && mat.channels() == 1);
    // A matrix that does not count its references is a view of somebody else's pixels.
    auto* kept = new cv::Mat(mat.u != nullptr ? mat : mat.clone());
    const py::capsule owner(kept, [](void* pointer) { delete static_cast<cv::Mat*>(pointer); });
    return {py::dtype(type->name),
            {kept->rows, kept->cols},
            {kept->step[0], kept->elemSize()},
            kept->data,
            owner};
}

py::list toArrays(const std::vector<cv::Mat>& mats)
{
    py::list arrays;
    for (const cv::Mat& mat : mats)
        arrays.append(toArray(mat));
    return arrays;
}

} // namespace bindings
