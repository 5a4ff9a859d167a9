// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "recognizer_state.hpp"

#include <climits>

namespace cv::xface {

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
    record.putRecords("model", {model->toRecord()});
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
    state.model = std::make_shared<Model>(algorithm.fromRecord(models.front()));
    state.threshold = record.getReal("threshold", -DBL_MAX, DBL_MAX);
    for (const Record& info : record.getRecords("label_info"))
        state.labelInfo[info.getInt("label", INT_MIN, INT_MAX)] = info.getBytes("text");
    for (const Record& entry : record.getRecords("metadata"))
        state.metadata[entry.getBytes("key")] = entry.getBytes("value");
    return state;
}

} // namespace cv::xface
