// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "upgrade.hpp"

#include <algorithm>
#include <climits>

namespace cv::xface {
namespace {

Record personRecord(int label, const Mat& samples)
{
    Record person;
    person.putInt("label", label);
    person.putMat("samples", samples);
    return person;
}

void upgradeNetwork(Record& model)
{
    std::vector<Record> people;
    if (model.getInt("learned", 0, 1) != 0)
        for (const Record& group : model.getRecords("groups"))
            for (const Record& person : group.getRecords("people"))
                people.push_back(
                    personRecord(person.getInt("label", INT_MIN, INT_MAX),
                                 person.getMat("photos", CV_8U, Record::kAnySize, Record::kAnySize)));
    std::sort(people.begin(), people.end(), [](const Record& a, const Record& b) {
        return a.getInt("label", INT_MIN, INT_MAX) < b.getInt("label", INT_MIN, INT_MAX);
    });
    model.putRecords("people", std::move(people));
    model.putRecords("groups", {});
    model.putInt("soft_codes", 0);
    model.putInt("virtual_photos", 0);
    model.putMat("prior_block_directions", {});
}

void upgradeSubspace(Record& model)
{
    const Mat table = model.getMat("people", CV_32S, Record::kAnySize, 2);
    const Mat samples = model.getMat("samples", CV_8S, Record::kAnySize, Record::kAnySize);
    std::vector<Record> people;
    for (int row = 0, first = 0; row < table.rows; ++row)
    {
        const int count = table.at<int>(row, 1);
        if (count < 1 || count > samples.rows - first)
            refuseField("people", "has an impossible count of photos");
        people.push_back(personRecord(table.at<int>(row, 0), samples.rowRange(first, first + count)));
        first += count;
    }
    model.putRecords("people", std::move(people));
}

} // namespace

Record upgradeFormat1(Record top)
{
    std::vector<Record> models = top.getRecords("model");
    for (Record& model : models)
    {
        const bool isNetwork = model.fields().count("learned") != 0;
        (isNetwork ? upgradeNetwork : upgradeSubspace)(model);
        model.putMat("prior_face_directions", {});
        model.putMat("background", {});
        model.putMat("background_sharpness", {});
        model.putRecords("rule", {});
        // Format 1 kept a calibration's factor without its strangers, so it may be stale. It stays only for the
        // subspaces whose distances it scaled are still the same.
        const bool hasRule = model.fields().count("rank") != 0 && model.getInt("edge_maps", 0, 1) != 0;
        model.putReal("rate", 0);
        model.putReal("factor", isNetwork || hasRule ? 1 : top.getReal("scale", 0, DBL_MAX));
    }
    top.putRecords("model", std::move(models));
    return top;
}

} // namespace cv::xface
