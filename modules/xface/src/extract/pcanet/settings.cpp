// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "settings.hpp"

#include "common/check_range.hpp"

#include <algorithm>
#include <climits>
#include <type_traits>

namespace cv {

face::NetworkParams::NetworkParams()
    : workingSize(84, 80), logarithm(true), filterSize(5), firstFilters(8), secondFilters(6),
      paperFilters(false), blockSize(28, 16), blockOverlap(14, 8), mirror(true), plainCounts(false),
      learnMetric(true), classifier(CLASSIFIER_RIDGE), seed(0), softCodes(true), virtualPhotos(true)
{
}

face::NetworkParams face::NetworkParams::paper(Size workingSize, int blockSize)
{
    NetworkParams params;
    params.workingSize = workingSize;
    params.logarithm = false;
    params.firstFilters = 4;
    params.secondFilters = 4;
    params.paperFilters = true;
    params.blockSize = Size(blockSize, blockSize);
    params.blockOverlap = Size();
    params.mirror = false;
    params.plainCounts = true;
    params.learnMetric = false;
    params.classifier = CLASSIFIER_SVM;
    params.softCodes = false;
    params.virtualPhotos = false;
    return params;
}

namespace xface {
namespace {

constexpr int kMaxWorkingSide = 512;
constexpr int kMaxFilterSize = 15;
constexpr int kMaxFirstFilters = 32;
constexpr int kMaxSecondFilters = 8;

template <typename Visit>
void forEachField(face::NetworkParams& params, const Visit& visit)
{
    visit("working_width", params.workingSize.width);
    visit("working_height", params.workingSize.height);
    visit("logarithm", params.logarithm);
    visit("filter_size", params.filterSize);
    visit("first_filters", params.firstFilters);
    visit("second_filters", params.secondFilters);
    visit("paper_filters", params.paperFilters);
    visit("block_width", params.blockSize.width);
    visit("block_height", params.blockSize.height);
    visit("overlap_width", params.blockOverlap.width);
    visit("overlap_height", params.blockOverlap.height);
    visit("mirror", params.mirror);
    visit("plain_counts", params.plainCounts);
    visit("learn_metric", params.learnMetric);
    visit("classifier", params.classifier);
    visit("seed", params.seed);
    visit("soft_codes", params.softCodes);
    visit("virtual_photos", params.virtualPhotos);
}

} // namespace

void checkSettings(const NetworkSettings& settings)
{
    const face::NetworkParams& params = settings.params;
    const int side = params.filterSize;
    checkRange("filterSize", side, 3, kMaxFilterSize);
    if (side % 2 == 0)
        CV_Error(Error::StsOutOfRange, format("filterSize is %d, but it must be odd", side));
    // Each half of the image must hold what two stages reach.
    checkRange("workingSize.width", params.workingSize.width, 2 * side, kMaxWorkingSide);
    checkRange("workingSize.height", params.workingSize.height, 2 * side, kMaxWorkingSide);

    const int directions = settings.separable && params.paperFilters ? side : side * side - 1;
    checkRange("firstFilters", params.firstFilters, 1, std::min(directions, kMaxFirstFilters));
    checkRange("secondFilters", params.secondFilters, 1, std::min(directions, kMaxSecondFilters));

    checkRange("blockSize.width", params.blockSize.width, 1, kMaxWorkingSide);
    checkRange("blockSize.height", params.blockSize.height, 1, kMaxWorkingSide);
    checkRange("blockOverlap.width", params.blockOverlap.width, 0, params.blockSize.width * 7 / 8);
    checkRange("blockOverlap.height", params.blockOverlap.height, 0, params.blockSize.height * 7 / 8);
    checkRange("classifier", params.classifier, face::CLASSIFIER_RIDGE, face::CLASSIFIER_NEAREST);
}

bool areEqual(face::NetworkParams first, face::NetworkParams second)
{
    std::vector<int> values;
    for (face::NetworkParams* params : {&first, &second})
        forEachField(*params, [&](const char* /*name*/, int value) { values.push_back(value); });
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    return std::equal(values.begin(), middle, middle);
}

void putParams(Record& record, face::NetworkParams params)
{
    forEachField(params, [&](const char* name, int value) { record.putInt(name, value); });
}

face::NetworkParams getParams(const Record& record)
{
    face::NetworkParams params;
    forEachField(params, [&](const char* name, auto& value) {
        if constexpr (std::is_same_v<decltype(value), bool&>)
            value = record.getInt(name, 0, 1) != 0;
        else
            value = record.getInt(name, INT_MIN, INT_MAX);
    });
    return params;
}

} // namespace xface
} // namespace cv
