// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "recognizer_state.hpp"

#include "opencv2/xface/gallery_recognizer.hpp"

#include <algorithm>
#include <climits>

namespace cv::xface {
namespace {

void checkPeople(const std::vector<Person>& people)
{
    const auto isInvalid = [](const Person& person) { return person.label == -1 || person.photos < 1; };
    const auto isUnordered = [](const Person& first, const Person& second) {
        return first.label >= second.label;
    };
    if (std::any_of(people.begin(), people.end(), isInvalid) ||
        std::adjacent_find(people.begin(), people.end(), isUnordered) != people.end())
        refuseField("model", "lists people who cannot have been enrolled");
    if (countPhotos(people) > face::kMaxPhotos)
        refuseField("model", format("has more than the limit of %d photos", face::kMaxPhotos));
}

} // namespace

Record RecognizerState::toRecord() const
{
    std::vector<Record> infos;
    for (const auto& [label, text] : labelInfo)
    {
        infos.emplace_back().putInt("label", label);
        infos.back().putBytes("text", text);
    }
    std::vector<Record> entries;
    for (const auto& [key, value] : metadata)
    {
        entries.emplace_back().putBytes("key", key);
        entries.back().putBytes("value", value);
    }

    Record record;
    record.putRecords("model", {matcher.model->toRecord()});
    record.putReal("scale", matcher.scale);
    record.putReal("threshold", threshold);
    record.putRecords("label_info", std::move(infos));
    record.putRecords("metadata", std::move(entries));
    return record;
}

RecognizerState RecognizerState::fromRecord(const Record& record, const Model& algorithm)
{
    const std::vector<Record>& models = record.getRecords("model");
    if (models.size() != 1)
        refuseField("model", "does not hold exactly one model");

    RecognizerState state;
    state.matcher.model = algorithm.fromRecord(models.front());
    checkPeople(state.matcher.model->people());
    state.matcher.scale = record.getReal("scale", 1 / Matcher::kMaxScale, Matcher::kMaxScale);
    state.threshold = record.getReal("threshold", -DBL_MAX, DBL_MAX);
    for (const Record& info : record.getRecords("label_info"))
        state.labelInfo[info.getInt("label", INT_MIN, INT_MAX)] = info.getBytes("text");
    for (const Record& entry : record.getRecords("metadata"))
        state.metadata[entry.getBytes("key")] = entry.getBytes("value");
    return state;
}

} // namespace cv::xface
