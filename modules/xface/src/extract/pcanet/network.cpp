// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "network.hpp"

#include "common/parallel.hpp"
#include "input/working_crop.hpp"
#include "learn/axes.hpp"
#include "learn/patches.hpp"
#include "tone.hpp"

#include <opencv2/imgproc.hpp>

namespace cv::xface {
namespace {

constexpr std::array<const char*, 2> kStageNames = {"first", "second"};

/// A bounded number of the photos, spread evenly over them.
std::vector<Mat> sampleImages(const Photos& photos, bool logarithm, RNG& random)
{
    constexpr int kMostImages = 64;
    const int count = std::min(photos.size(), kMostImages);
    std::vector<int> chosen(count);
    for (int i = 0; i < count; ++i)
        chosen[i] = random.uniform(i * photos.size() / count, (i + 1) * photos.size() / count);
    std::vector<Mat> images(count);
    forEachIndex(count, [&](int i) { images[i] = applyTone(photos.crop(chosen[i]), logarithm); });
    return images;
}

/// Filters are kept for good, so a first photo that is blank must not decide them. This stands in for it.
Mat standInTexture(const face::NetworkParams& params, RNG& random)
{
    Mat noise(params.workingSize / 3, CV_8U);
    for (uchar& value : Mat_<uchar>(noise))
        value = static_cast<uchar>(random.uniform(32, 256));
    return applyTone(makeWorkingCrop(noise, params.workingSize), params.logarithm);
}

Mat getWeights(const Record& record, const std::string& name, int rows, int cols)
{
    Mat weights = record.getMat(name, CV_32F, rows, cols);
    if (norm(weights, NORM_INF) > 2)
        refuseField(name, "holds weights that no unit filter has");
    return weights;
}

} // namespace

PlaneLayout layoutOf(const face::NetworkParams& params)
{
    return {params.workingSize, params.filterSize / 2, params.mirror, params.paperFilters};
}

Network::Network(const NetworkSettings& settings, Filters filters)
    : params_(settings.params), filters_(std::move(filters)),
      hasher_(filters_[0], filters_[1], layoutOf(params_), params_.softCodes),
      histograms_(params_, layoutOf(params_))
{
}

Network Network::learn(const NetworkSettings& settings, const Photos& photos)
{
    const face::NetworkParams& params = settings.params;
    const FilterForm pairs = params.paperFilters ? FilterForm::MatchingPairs : FilterForm::StrongestPairs;
    const FilterForm whole =
        params.mirror && !params.paperFilters ? FilterForm::SymmetricPatch : FilterForm::WholePatch;
    const FilterForm form = settings.separable ? pairs : whole;
    const int side = params.filterSize;

    RNG random((static_cast<uint64>(static_cast<unsigned>(params.seed)) << 1U) + 1);
    std::vector<Mat> images = sampleImages(photos, params.logarithm, random);
    Mat patches = samplePatches(images, side, random);
    if (principalAxes(patches).rows.rows < 2 * side)
    {
        images = {standInTexture(params, random)};
        patches = samplePatches(images, side, random);
    }
    Filters filters;
    filters[0] = learnFilters(patches, side, params.firstFilters, form, settings.norm);
    // The paper's second stage also learns from the edges that zero padding leaves in the first stage's maps.
    if (params.paperFilters)
        for (Mat& image : images)
            copyMakeBorder(image.clone(), image, side / 2, side / 2, side / 2, side / 2, BORDER_CONSTANT);
    filters[1] = learnFilters(sampleFilteredPatches(images, filters[0], random), side, params.secondFilters,
                              form, settings.norm);
    return {settings, filters};
}

Network Network::fromRecord(const NetworkSettings& settings, const Record& record)
{
    const face::NetworkParams& params = settings.params;
    const int side = params.filterSize;
    const auto getBank = [&](const std::string& name, int count) {
        if (!settings.separable)
            return FilterBank(getWeights(record, name + "_kernels", count, side * side), side);
        return FilterBank(getWeights(record, name + "_vertical", count, side),
                          getWeights(record, name + "_horizontal", count, side), !params.paperFilters);
    };
    return {settings,
            {getBank(kStageNames[0], params.firstFilters), getBank(kStageNames[1], params.secondFilters)}};
}

void Network::putFilters(Record& record) const
{
    for (size_t stage = 0; stage < filters_.size(); ++stage)
    {
        const std::string name = kStageNames[stage];
        if (filters_[stage].isSeparable())
        {
            record.putMat(name + "_vertical", filters_[stage].vertical());
            record.putMat(name + "_horizontal", filters_[stage].horizontal());
        }
        else
        {
            record.putMat(name + "_kernels", filters_[stage].kernels());
        }
    }
}

void Network::describe(const Mat& crop, std::uint8_t* levels, const Kernels& table) const
{
    histograms_.count(hasher_.hash(applyTone(crop, params_.logarithm), table), table, levels);
}

std::vector<Mat> Network::stageMaps(const Mat& crop, int stages) const
{
    std::vector<Mat> maps(1);
    applyTone(crop, params_.logarithm).convertTo(maps[0], CV_32F, 1.0 / kWhiteTone);
    for (int stage = 0; stage < stages; ++stage)
    {
        std::vector<Mat> next;
        for (const Mat& map : maps)
            for (int i = 0; i < filters_[stage].count(); ++i)
                filter2D(map, next.emplace_back(), CV_32F, filters_[stage].kernel(i), Point(-1, -1), 0,
                         params_.paperFilters ? BORDER_CONSTANT : BORDER_REFLECT);
        maps.swap(next);
    }
    return maps;
}

std::vector<Mat> Network::codeMaps(const Mat& crop, const Kernels& table) const
{
    face::NetworkParams whole = params_;
    whole.mirror = false;
    const PlaneLayout layout = layoutOf(whole);
    Mat codes =
        Hasher(filters_[0], filters_[1], layout, false).hash(applyTone(crop, params_.logarithm), table);
    std::vector<Mat> maps(codes.rows);
    for (int i = 0; i < codes.rows; ++i)
        Mat(layout.panel(), CV_8U, codes.ptr(i, layout.panelStarts().front()), layout.stride())
            .copyTo(maps[i]);
    return maps;
}

} // namespace cv::xface
