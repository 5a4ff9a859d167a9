// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/benchmark.hpp"

#include "../jobs.hpp"

#include <opencv2/xface/gallery_recognizer.hpp>

#include <algorithm>

namespace xfacekit {
namespace {

using cv::face::kStrangerDistance;

constexpr int kHalf = 0;
constexpr int kTinyGallerySplitFactor = 4;

BenchmarkRow closedRow(const std::string& setName, PublicSet set, int photosEach)
{
    return {setName + '/' + std::to_string(photosEach), set,
            [=](const FaceSet& faces, int maxProbes, int seed) {
                return randomSplit(faces, {photosEach, INT_MAX, maxProbes}, seed);
            }};
}

BenchmarkRow strangerRow(const std::string& setName, PublicSet set, int people, int photosEach)
{
    const std::string gallery = people == kHalf ? "half" : std::to_string(people);
    return {cv::format("strangers/%s/%sx%d", setName.c_str(), gallery.c_str(), photosEach), set,
            [=](const FaceSet& faces, int maxProbes, int seed) {
                const int enrolled = people == kHalf ? (faces.peopleCount() + 1) / 2 : people;
                return randomSplit(faces, {photosEach, enrolled, maxProbes}, seed);
            },
            true, people == kHalf ? 1 : kTinyGallerySplitFactor};
}

Split drawFrontalLight(const FaceSet& faces, int maxProbes, int seed)
{
    std::vector<int> frontal;
    std::vector<int> others;
    for (int i = 0; i < faces.size(); ++i)
        (faces.files[i].contains("A+000E+00") ? frontal : others).push_back(i);
    return {faces.subset(frontal), randomSample(faces.subset(others), maxProbes, seed), {}};
}

Split drawHalfCovered(const FaceSet& faces, int maxProbes, int seed)
{
    const cv::Size size(42, 48);
    const Split split = randomSplit(faces, {27, INT_MAX, maxProbes}, seed);
    return {split.gallery.resized(size), withNoiseBlocks(split.probes.resized(size), 0.5, seed), {}};
}

std::vector<BenchmarkRow> allRows()
{
    std::vector<BenchmarkRow> rows = {closedRow("orl", PublicSet::kOrl, 1),
                                      closedRow("orl", PublicSet::kOrl, 2),
                                      closedRow("orl", PublicSet::kOrl, 5),
                                      closedRow("yale_64", PublicSet::kYale64, 2),
                                      closedRow("yale_b", PublicSet::kYaleB, 2),
                                      closedRow("yale_b", PublicSet::kYaleB, 5),
                                      {"yale_b/frontal", PublicSet::kYaleB, drawFrontalLight},
                                      {"yale_b/covered", PublicSet::kYaleB, drawHalfCovered},
                                      closedRow("lfw", PublicSet::kLfw, 3),
                                      closedRow("lfw", PublicSet::kLfw, 5),
                                      closedRow("whole/lfw", PublicSet::kLfwWhole, 5),
                                      closedRow("boxes/lfw", PublicSet::kLfwBoxes, 5)};
    for (const auto& [name, set] :
         {std::pair("orl", PublicSet::kOrl), {"yale_b", PublicSet::kYaleB}, {"lfw", PublicSet::kLfw}})
        for (const int people : {1, 3, kHalf})
            for (const int photosEach : {1, 5})
                rows.push_back(strangerRow(name, set, people, photosEach));
    for (const Scene& scene : benchmarkScenes())
        rows.push_back({scene.name, scene.set, {}, true, 1, scene});
    return rows;
}

BenchmarkScore scoreOf(const std::vector<Trial>& trials)
{
    const auto over = [&](auto measure) { return summarizeTrials(trials, measure); };
    return {over([](const Trial& trial) { return accuracy(trial.probes); }),
            over([](const Trial& trial) { return admitted(trial.strangers, kStrangerDistance); }),
            over([](const Trial& trial) { return accuracy(trial.probes, kStrangerDistance); }),
            over([](const Trial& trial) {
                return accuracy(trial.probes, thresholdAdmitting(trial.strangers, 1));
            }),
            over([](const Trial& trial) { return admitted(trial.strangers, 2 * kStrangerDistance); })};
}

Trial pooled(const std::vector<Trial>& trials)
{
    Trial all;
    for (const Trial& trial : trials)
    {
        all.probes.insert(all.probes.end(), trial.probes.begin(), trial.probes.end());
        all.strangers.insert(all.strangers.end(), trial.strangers.begin(), trial.strangers.end());
    }
    return all;
}

BenchmarkResult runSplits(const BenchmarkRow& row, const DrawSplit& draw, int splits,
                          const std::vector<Contender>& contenders, const ShowProgress& progress)
{
    CV_CheckGE(splits, 1, "A benchmark needs a split");
    std::vector<std::vector<Trial>> trials(contenders.size(), std::vector<Trial>(splits));
    const auto runOne = [&](int job) {
        const int contender = job / splits;
        const int seed = job % splits;
        trials[contender][seed] = runTrial(contenders[contender], draw(seed));
    };
    runJobs(static_cast<int>(contenders.size()) * splits, runOne, progress);

    BenchmarkResult result{row, {}};
    for (const std::vector<Trial>& own : trials)
        result.scores.push_back(row.scene ? scoreOf({pooled(own)}) : scoreOf(own));
    return result;
}

/// The default options give a scene as it is defined, and others scale it.
int scaled(int count, int BenchmarkOptions::* option, const BenchmarkOptions& options)
{
    return cvCeil(static_cast<double>(count) * options.*option / BenchmarkOptions().*option);
}

} // namespace

std::vector<PublicSet> BenchmarkRow::sets() const
{
    return scene && scene->shape.others > 0 ? std::vector{set, PublicSet::kLfwWhole} : std::vector{set};
}

std::vector<BenchmarkRow> benchmarkRows(const std::vector<std::string>& prefixes)
{
    const auto starts = [](const BenchmarkRow& row, const std::string& prefix) {
        return row.name.starts_with(prefix);
    };
    std::vector<BenchmarkRow> chosen;
    std::string names;
    for (const BenchmarkRow& row : allRows())
    {
        names += ' ' + row.name;
        if (prefixes.empty() || std::ranges::any_of(prefixes, [&](const auto& p) { return starts(row, p); }))
            chosen.push_back(row);
    }
    for (const std::string& prefix : prefixes)
        if (std::ranges::none_of(chosen, [&](const auto& row) { return starts(row, prefix); }))
            CV_Error_(cv::Error::StsBadArg,
                      ("No row starts with \"%s\". The rows are%s", prefix.c_str(), names.c_str()));
    return chosen;
}

BenchmarkResult runBenchmark(const BenchmarkRow& row, const FaceSet& faces,
                             const std::vector<Contender>& contenders, const BenchmarkOptions& options,
                             const ShowProgress& progress)
{
    CV_Assert(!row.scene);
    const int maxProbes = std::max(options.maxProbes / row.splitFactor, 1);
    const auto draw = [&](int seed) { return row.draw(faces, maxProbes, seed); };
    return runSplits(row, draw, options.splits * row.splitFactor, contenders, progress);
}

BenchmarkResult runBenchmark(const BenchmarkRow& row, DataFolder& data,
                             const std::vector<Contender>& contenders, const BenchmarkOptions& options,
                             const ShowProgress& progress)
{
    if (!row.scene)
        return runBenchmark(row, data.faces(row.set), contenders, options, progress);
    Scene scene = *row.scene;
    scene.shape.maxStrangers = scaled(scene.shape.maxStrangers, &BenchmarkOptions::maxProbes, options);
    return runSplits(row, prepareScene(scene, data), scaled(scene.draws, &BenchmarkOptions::splits, options),
                     contenders, progress);
}

std::vector<Table> benchmarkTables(const std::vector<BenchmarkResult>& results,
                                   const std::vector<Contender>& contenders, const BenchmarkOptions& options)
{
    std::vector<Table> tables;
    const auto isClosed = [](const BenchmarkRow& row) { return !row.hasStrangers; };
    const auto isOpen = [](const BenchmarkRow& row) { return row.hasStrangers && !row.scene; };
    const auto isScene = [](const BenchmarkRow& row) { return row.scene.has_value(); };
    const auto meanOf = [](Summary BenchmarkScore::* figure) {
        return [figure](const BenchmarkScore& score) { return formatNumber((score.*figure).mean); };
    };
    const auto add = [&](const char* title, const std::string& note, auto belongs, auto cellOf) {
        Table table{title, note, {"Row"}, {}};
        for (const Contender& contender : contenders)
            table.header.push_back(contender.name);
        for (const auto& [row, scores] : results)
        {
            if (!belongs(row))
                continue;
            auto& cells = table.rows.emplace_back(1, row.name);
            for (const BenchmarkScore& score : scores)
                cells.push_back(cellOf(score));
        }
        if (!table.rows.empty())
            tables.push_back(table);
    };
    add("Accuracy",
        cv::format("Per cent of probes named rightly: the mean and standard deviation over %d splits of up "
                   "to %d probes. A row names the set and the photos enrolled of each person.",
                   options.splits, options.maxProbes),
        isClosed, [](const BenchmarkScore& score) { return formatSummary(score.accuracy); });
    add("Strangers admitted at 50",
        cv::format(
            "Per cent of strangers' photos that get a name. A row names the set, then the people enrolled x "
            "the photos of each. Rows with half of the people average %d splits of up to %d probes and as "
            "many strangers; the others take %d times the splits with the same total.",
            options.splits, options.maxProbes, kTinyGallerySplitFactor),
        isOpen, meanOf(&BenchmarkScore::admittedAt50));
    add("Enrolled people named rightly at 50",
        "Per cent of probes that get the right name at a distance below 50.", isOpen,
        meanOf(&BenchmarkScore::rightAt50));
    add("Enrolled people named rightly at the best threshold for 1%",
        "The threshold is chosen with hindsight in each split, to admit 1% of its strangers.", isOpen,
        meanOf(&BenchmarkScore::rightAtBest));
    add("Scenes",
        "Per cent of probes named rightly at 50 / of strangers admitted at 50 / admitted at 100, over all of "
        "a "
        "scene's random galleries. A row names the source, then the people enrolled x the photos of each.",
        isScene, [](const BenchmarkScore& score) {
            return formatNumber(score.rightAt50.mean, 0) + " / " + formatNumber(score.admittedAt50.mean) +
                   " / " + formatNumber(score.admittedAt100.mean);
        });
    return tables;
}

} // namespace xfacekit
