// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The verbs that measure recognizers: evaluate, benchmark and reproduce.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/benchmark.hpp"
#include "xfacekit/comparison.hpp"
#include "xfacekit/photo_recognizer.hpp"
#include "xfacekit/report.hpp"
#include "xfacekit/reproduction.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/xface/detail/files.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace cli {
namespace {

struct ContenderOptions
{
    std::vector<std::string> algorithms;
    std::optional<std::string> network;
};

struct EvaluateOptions
{
    std::string photos;
    FramingOptions framing;
    ContenderOptions contenders;
    xfacekit::ComparisonOptions comparison;
    std::string report;
};

struct BenchmarkOptions
{
    std::string data;
    std::vector<std::string> rows;
    ContenderOptions contenders;
    xfacekit::BenchmarkOptions settings;
};

struct ReproduceOptions
{
    std::string data;
    std::vector<std::string> experiments;
    int repeats = 5;
    std::string plots = "xface-plots";
};

namespace fs = std::filesystem;

/// Contenders that take the same crops.
struct Lineup
{
    std::vector<xfacekit::Contender> contenders;
    xfacekit::FinderOptions finder;
};

std::vector<Lineup> lineupsOf(const ContenderOptions& options, xfacekit::FinderOptions finder)
{
    std::vector<Lineup> lineups = {
        {xfacekit::contendersNamed(options.algorithms.empty() ? xfacekit::usualContenderNames()
                                                              : options.algorithms),
         finder}};
    finder.networkCrops = true;
    if (options.network)
        lineups.push_back({{xfacekit::networkContender(*options.network)}, finder});
    return lineups;
}

template <typename Item>
void append(std::vector<Item>& all, const std::vector<Item>& more)
{
    all.insert(all.end(), more.begin(), more.end());
}

/// Calls work(progress) under a bar, which is gone when the result is printed.
template <typename Work>
auto withProgress(const std::string& title, Work work)
{
    ProgressBar bar(title);
    bar.show(0);
    return work([&](double share) { bar.show(share); });
}

void writeText(const fs::path& file, const std::string& text, cv::face::detail::SaveMode mode)
{
    cv::face::detail::AtomicFile output(file.string(), mode);
    output.write(text.data(), text.size());
    output.commit();
    std::cerr << "wrote " << printable(file.string()) << '\n';
}

/// Refuses before the long work, and keeps a slip from overwriting a photo, a list or a model.
void checkReportName(const fs::path& file)
{
    const std::string ending = cv::toLowerCase(file.extension().string());
    if (ending != ".html" && ending != ".htm")
        throw std::runtime_error("the report's name must end in .html: " + file.string());
    if (!fs::is_directory(fs::absolute(file).parent_path()))
        throw std::runtime_error("there is no folder " + file.parent_path().string() + " for the report");
}

const xfacekit::FaceSet& readSet(xfacekit::DataFolder& data, xfacekit::PublicSet set)
{
    const xfacekit::FaceSet* faces = withProgress(
        "reading", [&](const xfacekit::ShowProgress& progress) { return &data.faces(set, progress); });
    reportSkipped(data.takeSkipped());
    return *faces;
}

ExitCode reportMissing(const xfacekit::DataFolder& data, bool anyRan)
{
    for (const std::string& set : data.missing())
        std::cerr << "missing " << printable(set) << '\n';
    if (!anyRan)
        throw std::runtime_error("none of the sets that are needed was found");
    return kSuccess;
}

ExitCode evaluate(const EvaluateOptions& options)
{
    if (!options.report.empty())
        checkReportName(xfacekit::utf8Path(options.report));
    const xfacekit::PhotoList list = xfacekit::listPhotos(options.photos);
    const std::vector<Lineup> lineups = lineupsOf(options.contenders, chooseFinder(options.framing, list));
    const auto read = [&](const Lineup& lineup) {
        return withProgress("reading", [&](const auto& progress) {
            return xfacekit::withoutRepeats(
                xfacekit::loadFaces(list, xfacekit::FaceFinder(lineup.finder), progress));
        });
    };
    const auto compare = [&](const Lineup& lineup, const xfacekit::FaceSet& faces) {
        return withProgress("comparing", [&](const auto& progress) {
            return xfacekit::compareOn(faces, lineup.contenders, options.comparison, progress);
        });
    };

    const xfacekit::LoadedFaces loaded = read(lineups[0]);
    reportSkipped(loaded.skipped);
    if (!loaded.skipped.empty() && !lineups[0].finder.cropped && xfacekit::looksCropped(list))
        std::cerr << "These photos look like cropped faces. If they are, add --cropped.\n";
    xfacekit::Comparison comparison = compare(lineups[0], loaded.faces);
    if (lineups.size() > 1)
        append(comparison.standings, compare(lineups[1], read(lineups[1]).faces).standings);
    std::cout << xfacekit::toMarkdown(xfacekit::comparisonTable(comparison)) << std::flush;
    if (options.report.empty())
        return kSuccess;

    const xfacekit::Contender judge = xfacekit::contendersNamed({xfacekit::kDefaultAlgorithm}).front();
    const auto heldOut = withProgress("checking labels", [&](const auto& progress) {
        return xfacekit::crossValidate(loaded.faces, judge, progress);
    });
    writeText(xfacekit::utf8Path(options.report),
              xfacekit::htmlReport(loaded, comparison, judge.name, heldOut),
              cv::face::detail::SaveMode::kPrivate);
    return kSuccess;
}

std::vector<xfacekit::BenchmarkResult> runRows(const BenchmarkOptions& options, xfacekit::DataFolder& data,
                                               const std::vector<xfacekit::Contender>& contenders)
{
    std::vector<xfacekit::BenchmarkResult> results;
    for (const xfacekit::BenchmarkRow& row : xfacekit::benchmarkRows(options.rows))
    {
        const std::vector<xfacekit::PublicSet> sets = row.sets();
        if (!std::ranges::all_of(sets, [&](auto set) { return data.offers(set); }))
            continue;
        for (const xfacekit::PublicSet set : sets)
            readSet(data, set);
        results.push_back(withProgress(row.name, [&](const auto& progress) {
            return xfacekit::runBenchmark(row, data, contenders, options.settings, progress);
        }));
    }
    return results;
}

ExitCode benchmark(const BenchmarkOptions& options)
{
    xfacekit::DataFolder data(options.data);
    const std::vector<Lineup> lineups = lineupsOf(options.contenders, {});
    std::vector<xfacekit::Contender> contenders = lineups[0].contenders;
    std::vector<xfacekit::BenchmarkResult> results = runRows(options, data, contenders);
    if (lineups.size() > 1)
    {
        xfacekit::DataFolder aligned(options.data, lineups[1].finder);
        const auto more = runRows(options, aligned, lineups[1].contenders);
        for (size_t row = 0; row < results.size(); ++row)
            append(results[row].scores, more[row].scores);
        append(contenders, lineups[1].contenders);
    }
    for (const xfacekit::Table& table : xfacekit::benchmarkTables(results, contenders, options.settings))
        std::cout << xfacekit::toMarkdown(table) << std::flush;
    return reportMissing(data, !results.empty());
}

ExitCode reproduce(const ReproduceOptions& options)
{
    xfacekit::DataFolder data(options.data);
    bool anyRan = false;
    for (const xfacekit::Experiment& experiment : xfacekit::paperExperiments(options.experiments))
    {
        if (!data.offers(experiment.set))
            continue;
        const xfacekit::FaceSet& faces = readSet(data, experiment.set);
        const xfacekit::Scores scores = withProgress(experiment.name, [&](const auto& progress) {
            return xfacekit::runExperiment(experiment, faces, options.repeats, progress);
        });
        std::cout << xfacekit::toMarkdown(xfacekit::experimentTable(experiment, scores)) << std::flush;
        anyRan = true;
        if (experiment.xLabel.empty())
            continue;
        fs::create_directories(xfacekit::utf8Path(options.plots));
        writeText(xfacekit::utf8Path(options.plots) / (experiment.name + ".svg"),
                  xfacekit::toSvg(xfacekit::experimentPlot(experiment, scores)),
                  cv::face::detail::SaveMode::kKeepAccess);
    }
    return reportMissing(data, anyRan);
}

void declareCount(CLI::App& verb, const std::string& name, int& count, const std::string& help,
                  int most = 1000)
{
    verb.add_option(name, count, help)->capture_default_str()->check(CLI::Range(1, most));
}

void declareList(CLI::App& verb, const std::string& name, std::vector<std::string>& list,
                 const std::string& help)
{
    verb.add_option(name, list, help)->type_name("A,B")->delimiter(',')->allow_extra_args(false);
}

void declareTrials(CLI::App& verb, ContenderOptions& contenders, int& splits, int& probes)
{
    declareList(verb, "--algorithms", contenders.algorithms,
                "The recognizers (default: " + CLI::detail::join(xfacekit::usualContenderNames()) + ")");
    declareNetwork(verb, contenders.network, "Also measure");
    declareCount(verb, "--splits", splits, "How many random splits to average");
    declareCount(verb, "--probes", probes, "The most photos to test in a split", 1000000);
}

} // namespace

void declareEvaluate(CLI::App& app)
{
    auto [verb, options] =
        addVerb(app, "evaluate", "Compare xface with LBPH, Eigen and Fisher on your photos", evaluate);
    verb.add_option("PHOTOS", options.photos, kPhotosHelp)->required();
    verb.add_option("--report", options.report,
                    "Also write a page with strangers, confusions and mislabelled photos")
        ->type_name("FILE.html");
    declareFraming(verb, options.framing);
    verb.add_option("--enrol", options.comparison.photosEach,
                    "Photos of each person to enrol (default: half, up to 5)")
        ->check(CLI::Range(1, 1000));
    declareTrials(verb, options.contenders, options.comparison.splits, options.comparison.maxProbes);
}

void declareBenchmark(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "benchmark", "Measure accuracy on the public face sets", benchmark);
    verb.add_option("DATA", options.data,
                    "A folder with any of orl, yale_64, yale_b, lfw, essex96, door and fairface")
        ->required();
    declareList(verb, "--rows", options.rows,
                "Run the rows that start so, such as orl,lfw/5,strangers,scenes (default: all)");
    declareTrials(verb, options.contenders, options.settings.splits, options.settings.maxProbes);
}

void declareReproduce(CLI::App& app)
{
    auto [verb, options] = addVerb(
        app, "reproduce", "Run the experiments of both papers, beside the published figures", reproduce);
    verb.add_option("DATA", options.data, "A folder with any of yale_b, yale_32, lfw, orl, ar and feret")
        ->required();
    declareList(verb, "--experiments", options.experiments,
                "Any of table1 to table8, fig5a, fig5b, dci, norms_yale_b and norms_orl (default: all)");
    declareCount(verb, "--repeats", options.repeats,
                 "Runs for each figure; small experiments take a multiple");
    verb.add_option("--plots", options.plots, "The folder for the SVG plots")
        ->type_name("DIR")
        ->capture_default_str();
}

} // namespace cli
