// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "tampering.hpp"

#include "models.hpp"
#include "storage/model_node.hpp"
#include "storage/record_codec.hpp"

#include <array>
#include <cfloat>
#include <cmath>
#include <stdexcept>

namespace contract {
namespace {

using cv::FileStorage;
using cv::Mat;
using cv::xface::Record;
using Records = std::vector<Record>;

template <typename T, size_t count>
T pick(const Choose& choose, const std::array<T, count>& values)
{
    return values.at(choose(count));
}

int altered(int value, const Choose& choose)
{
    return pick(choose, std::array{INT_MIN, -1, 0, 1, value ^ 1, value / 2, choose(300), 65536, INT_MAX});
}

double altered(double value, const Choose& choose)
{
    return pick(choose, std::array<double, 10>{-DBL_MAX, -value, 0, DBL_MIN, value * 1e6, 1e30, FLT_MAX,
                                               DBL_MAX, INFINITY, NAN});
}

std::string altered(const std::string& value, const Choose& choose)
{
    return pick(choose, std::array{std::string(), value + value, value.substr(0, value.size() / 2)});
}

Mat altered(const Mat& value, const Choose& choose)
{
    if (value.empty())
        return Mat::ones(1 + choose(3), 1 + choose(3), choose(2) == 0 ? CV_32S : CV_32F);
    Mat result = value.clone();
    const cv::Rect element(choose(value.cols), choose(value.rows), 1, 1);
    const double number = value.depth() < CV_32F ? altered(choose(8), choose) : altered(1.0, choose);
    switch (choose(7))
    {
    case 0:
        return result.rowRange(0, element.y);
    case 1:
        return result.colRange(0, element.x);
    case 2:
        return cv::repeat(value, 1 + choose(2), 1 + choose(2));
    case 3:
        return value.t();
    case 4:
        return result.setTo(number);
    default:
        result(element).setTo(number);
        return result;
    }
}

Records altered(Records value, const Choose& choose)
{
    if (!value.empty() && choose(2) == 0)
        value.erase(value.begin() + choose(static_cast<int>(value.size())));
    else
        value.push_back(value.empty() ? Record() : value.front());
    return value;
}

/// Counts `field` down, and alters the field at which it is 0.
Record alterCounting(const Record& record, int& field, const Choose& choose)
{
    Record result;
    for (auto [name, value] : record.fields())
    {
        if (field-- == 0)
        {
            if (choose(10) == 0)
                continue;
            value = std::visit([&](const auto& old) { return Record::Value(altered(old, choose)); }, value);
        }
        else if (auto* children = std::get_if<Records>(&value))
            for (Record& child : *children)
                child = alterCounting(child, field, choose);
        result.put(name, value);
    }
    return result;
}

/// Opens, for reading, the map that a writer fills.
FileStorage throughMemory(const std::function<void(FileStorage&)>& writer)
{
    FileStorage storage(".yml", FileStorage::WRITE | FileStorage::MEMORY);
    writer(storage);
    return {storage.releaseAndGetString(), FileStorage::READ | FileStorage::MEMORY};
}

void checkDistances(const cv::face::GalleryRecognizer& model, const Mat& face)
{
    std::vector<int> labels;
    std::vector<double> distances;
    if (!model.empty())
        model.predictTop(face, INT_MAX, labels, distances);
    distances.push_back(model.compare(face, face.t()));
    for (const double distance : distances)
        if (!std::isfinite(distance) || distance < 0)
            throw std::logic_error("An accepted model gives the distance " + std::to_string(distance));
}

} // namespace

std::string encoded(const Record& record)
{
    std::string bytes;
    cv::xface::encodeRecord(
        record, [&](const void* data, size_t count) { bytes.append(static_cast<const char*>(data), count); });
    return bytes;
}

Record decoded(const std::string& bytes)
{
    size_t at = 0;
    return cv::xface::decodeRecord(
        [&](void* data, size_t count) { at += bytes.copy(static_cast<char*>(data), count, at); },
        bytes.size());
}

Record toRecord(const cv::face::GalleryRecognizer& model)
{
    const FileStorage storage = throughMemory([&](FileStorage& out) { model.write(out); });
    return cv::xface::readModelNode(storage.root(), model.getAlgorithm());
}

int countFields(const Record& record)
{
    int count = static_cast<int>(record.fields().size());
    for (const auto& field : record.fields())
        if (const auto* children = std::get_if<Records>(&field.second))
            for (const Record& child : *children)
                count += countFields(child);
    return count;
}

Record alterField(const Record& record, int field, const Choose& choose)
{
    return alterCounting(record, field, choose);
}

bool readAndUse(const std::string& algorithm, const Record& record, const Mat& face)
{
    const FileStorage storage =
        throughMemory([&](FileStorage& out) { cv::xface::writeModelNode(out, algorithm, record); });
    const Recognizer model = everyKindOfModel().at(algorithm)();
    try
    {
        model->read(storage.root());
    }
    catch (const cv::Exception&)
    {
        return false;
    }

    checkDistances(*model, face);
    try
    {
        model->update(std::vector<Mat>{face}, std::vector<int>{77});
        checkDistances(*model, face);
        model->remove(model->predict(face.t()));
        checkDistances(*model, face);
    }
    catch (const cv::Exception&)
    {
        // Numbers that no training gives may make a later change fail, which is safe.
    }
    return true;
}

} // namespace contract
