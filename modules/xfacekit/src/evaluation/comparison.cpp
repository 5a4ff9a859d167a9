// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/comparison.hpp"

#include "../jobs.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace xfacekit {
namespace {

constexpr int kUsualPhotosEach = 5;
constexpr int kLongestSide = 256;

int median(std::vector<int> values)
{
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

int usualPhotosEach(const FaceSet& faces)
{
    std::vector<int> counts;
    for (const std::vector<int>& own : faces.indicesByLabel())
        if (own.size() > 1)
            counts.push_back(static_cast<int>(own.size()));
    if (counts.empty())
        CV_Error(cv::Error::StsBadArg, "Nobody has two usable photos, so none is left to test with");
    return std::min(median(counts) / 2, kUsualPhotosEach);
}

/// Eigenfaces and Fisherfaces need one size, and memory in proportion to it.
cv::Size commonSize(const FaceSet& faces)
{
    std::vector<int> widths;
    std::vector<int> heights;
    for (const cv::Mat& image : faces.images)
    {
        widths.push_back(image.cols);
        heights.push_back(image.rows);
    }
    const cv::Size size(median(widths), median(heights));
    const double scale = std::min(1., static_cast<double>(kLongestSide) / std::max(size.width, size.height));
    return {cvCeil(size.width * scale), cvCeil(size.height * scale)};
}

/// Leaves out the people with one photo when there is no room for all, as they give no probes.
FaceSet testable(const FaceSet& faces, int room)
{
    if (faces.peopleCount() <= room)
        return faces;
    std::vector<int> kept;
    int people = 0;
    for (const std::vector<int>& own : faces.indicesByLabel())
        if (own.size() > 1)
        {
            kept.insert(kept.end(), own.begin(), own.end());
            ++people;
        }
    return people > 1 ? faces.subset(kept) : faces;
}

Split resized(const Split& split, cv::Size size)
{
    return {split.gallery.resized(size), split.probes.resized(size), split.strangers.resized(size)};
}

void addSplit(Standing& standing, const Contender& contender, const Split& closed, const Split& open)
{
    standing.closed.push_back(runTrial(contender, closed));
    const Trial trial = runTrial(contender, open);
    standing.openProbes.insert(standing.openProbes.end(), trial.probes.begin(), trial.probes.end());
    standing.strangers.insert(standing.strangers.end(), trial.strangers.begin(), trial.strangers.end());
}

/// Keeps three digits, so that the fastest and the slowest recognizer fit one column.
std::string milliseconds(double seconds)
{
    const double value = 1000 * seconds;
    return formatNumber(value, (value < 100 ? 1 : 0) + (value < 10 ? 1 : 0) + (value < 1 ? 1 : 0));
}

} // namespace

LoadedFaces withoutRepeats(LoadedFaces loaded)
{
    FaceSet& faces = loaded.faces;
    std::vector<int> kept;
    for (const std::vector<int>& own : faces.indicesByLabel())
    {
        std::unordered_map<std::string_view, int> firstWith;
        for (const int index : own)
        {
            cv::Mat& image = faces.images[index];
            if (!image.isContinuous())
                image = image.clone();
            const std::string_view pixels(image.ptr<char>(), image.total() * image.elemSize());
            const int first = firstWith.emplace(pixels, index).first->second;
            if (first == index)
                kept.push_back(index);
            else
                loaded.skipped.push_back(
                    {faces.files.at(index), "the same picture as " + faces.files[first]});
        }
    }
    return {faces.subset(kept), loaded.skipped};
}

Comparison compareOn(const FaceSet& faces, const std::vector<Contender>& contenders,
                     const ComparisonOptions& options, const ShowProgress& progress)
{
    CV_CheckGE(options.splits, 1, "A comparison needs a split");
    if (faces.peopleCount() < 2)
        CV_Error(cv::Error::StsBadArg, "A comparison needs usable photos of at least two people");
    const int usual = usualPhotosEach(faces);
    const int photosEach = options.photosEach == 0 ? usual : options.photosEach;
    const int room = std::max(options.maxGallery / photosEach, 2);
    const FaceSet pool = testable(faces, room);
    const int people = std::min(pool.peopleCount(), room);
    const cv::Size size = commonSize(pool);

    Comparison comparison;
    comparison.method =
        cv::format("%d photos of %d people, at %dx%d. Random splits: %d. Each enrols %d people with up to %d "
                   "of their photos, and tests up to %d other photos. Strangers are tested with half "
                   "as many people enrolled. Threads: %d.",
                   faces.size(), faces.peopleCount(), size.width, size.height, options.splits, people,
                   photosEach, options.maxProbes, cv::getNumThreads());
    for (const Contender& contender : contenders)
        comparison.standings.push_back({contender.name, {}, {}, {}});
    for (int seed = 0; seed < options.splits; ++seed)
    {
        Split closed = randomSplit(pool, {photosEach, people, options.maxProbes}, seed);
        closed.strangers = {};
        closed = resized(closed, size);
        const Split open =
            resized(randomSplit(pool, {photosEach, (people + 1) / 2, options.maxProbes}, seed), size);
        const ShowProgress show = partOf(progress, seed, options.splits);
        for (size_t i = 0; i < contenders.size(); ++i)
        {
            addSplit(comparison.standings[i], contenders[i], closed, open);
            show(static_cast<double>(i + 1) / static_cast<double>(contenders.size()));
        }
    }
    return comparison;
}

Table comparisonTable(const Comparison& comparison)
{
    Table table{"Accuracy and speed",
                comparison.method,
                {"Recognizer", "Named rightly, %", "With 1% of strangers admitted, %", "Train, ms",
                 "Predict, ms a photo"},
                {}};
    for (const Standing& standing : comparison.standings)
    {
        const auto over = [&](auto measure) { return summarizeTrials(standing.closed, measure); };
        table.rows.push_back(
            {standing.name, formatSummary(over([](const Trial& t) { return accuracy(t.probes); })),
             formatNumber(accuracy(standing.openProbes, thresholdAdmitting(standing.strangers, 1))),
             milliseconds(over([](const Trial& t) { return t.trainSeconds; }).mean),
             milliseconds(over([](const Trial& t) { return t.predictSeconds; }).mean)});
    }
    return table;
}

} // namespace xfacekit
