// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "record.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

template <typename T>
bool isFinite(const Mat& values)
{
    const T* first = values.ptr<T>();
    return std::all_of(first, first + values.total(), [](T value) { return std::isfinite(value); });
}

void checkLength(const std::string& name, const char* unit, int length, int expected)
{
    if (expected != Record::kAnySize && length != expected)
        refuseField(name, format("has %d %s instead of %d", length, unit, expected));
}

} // namespace

void refuseField(const std::string& name, const std::string& problem)
{
    CV_Error(Error::StsParseError, "The model is damaged: its field '" + name + "' " + problem);
}

void Record::put(const std::string& name, Value value)
{
    if (Mat* matrix = std::get_if<Mat>(&value))
    {
        CV_Assert(matrix->dims <= 2 && matrix->channels() == 1);
        if (!matrix->isContinuous())
            *matrix = matrix->clone();
    }
    fields_.insert_or_assign(name, std::move(value));
}

template <typename T>
const T& Record::get(const std::string& name, const char* kind) const
{
    const auto field = fields_.find(name);
    if (field == fields_.end())
        refuseField(name, "is missing");
    if (!std::holds_alternative<T>(field->second))
        refuseField(name, std::string("is not ") + kind);
    return std::get<T>(field->second);
}

int Record::getInt(const std::string& name, int lowest, int highest) const
{
    const int value = get<int>(name, "an integer");
    if (value < lowest || value > highest)
        refuseField(name, format("is %d, outside %d to %d", value, lowest, highest));
    return value;
}

double Record::getReal(const std::string& name, double lowest, double highest) const
{
    const double value = get<double>(name, "a real number");
    if (std::isnan(value) || value < lowest || value > highest)
        refuseField(name, format("is %g, outside %g to %g", value, lowest, highest));
    return value;
}

std::string Record::getBytes(const std::string& name) const
{
    return get<std::string>(name, "a string");
}

Mat Record::getMat(const std::string& name, int depth, int rows, int cols) const
{
    const Mat& value = get<Mat>(name, "a matrix");
    if (value.empty() && (rows <= 0 || cols <= 0))
        return Mat(std::max(rows, 0), std::max(cols, 0), depth);
    if (value.depth() != depth)
        refuseField(name, "has the wrong type of element");
    checkLength(name, "rows", value.rows, rows);
    checkLength(name, "columns", value.cols, cols);
    if ((depth == CV_32F && !isFinite<float>(value)) || (depth == CV_64F && !isFinite<double>(value)))
        refuseField(name, "holds a number that is not finite");
    return value;
}

const std::vector<Record>& Record::getRecords(const std::string& name) const
{
    return get<std::vector<Record>>(name, "a list");
}

} // namespace cv::xface
