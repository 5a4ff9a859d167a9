// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The verbs that measure recognizers: evaluate, benchmark and reproduce.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/benchmark.hpp"
#include "xfacekit/photo_recognizer.hpp"
#include "xfacekit/report.hpp"
#include "xfacekit/reproduction.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

namespace cli {
namespace {

namespace fs = std::filesystem;

/// Calls work(progress) under a bar, which is gone when the result is printed.
template <typename Work>
auto withProgress(const std::string& title, Work work)
{
    ProgressBar bar(title);
    bar.show(0);
    return work([&](double share) { bar.show(share); });
}

void writeText(const fs::path& file, const std::string& text)
{
    std::ofstream stream(file, std::ios::binary);
    stream << text;
    stream.close();
    if (!stream)
        throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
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
    const xfacekit::FaceSet& faces = withProgress("reading", [&](const xfacekit::ShowProgress& progress) {
        return std::cref(data.faces(set, progress));
    });
    reportSkipped(data.takeSkipped());
    return faces;
}

ExitCode reportMissing(const xfacekit::DataFolder& data, bool anyRan)
{
    for (const std::string& set : data.missing())
        std::cerr << "missing " << printable(set) << '\n';
    if (!anyRan)
        throw std::runtime_error("none of the sets that are needed was found");
    return kSuccess;
}

} // namespace

ExitCode evaluate(const EvaluateOptions& options)
{
    if (!options.report.empty())
        checkReportName(options.report);
    const auto contenders = xfacekit::contendersNamed(options.algorithms);
    const xfacekit::PhotoList list = xfacekit::listPhotos(options.photos);
    const xfacekit::FaceFinder finder(chooseFinder(options.framing, list));
    const auto loaded = withProgress("reading", [&](const auto& progress) {
        return xfacekit::withoutRepeats(xfacekit::loadFaces(list, finder, progress));
    });
    reportSkipped(loaded.skipped);
    if (!loaded.skipped.empty() && !finder.options().cropped && xfacekit::looksCropped(list))
        std::cerr << "These photos look like cropped faces. If they are, add --cropped.\n";

    const auto comparison = withProgress("comparing", [&](const auto& progress) {
        return xfacekit::compareOn(loaded.faces, contenders, options.comparison, progress);
    });
    std::cout << xfacekit::toMarkdown(xfacekit::comparisonTable(comparison)) << std::flush;
    if (options.report.empty())
        return kSuccess;

    const xfacekit::Contender judge = xfacekit::contendersNamed({xfacekit::kDefaultAlgorithm}).front();
    const auto heldOut = withProgress("checking labels", [&](const auto& progress) {
        return xfacekit::crossValidate(loaded.faces, judge, progress);
    });
    writeText(options.report, xfacekit::htmlReport(loaded, comparison, judge.name, heldOut));
    return kSuccess;
}

ExitCode benchmark(const BenchmarkOptions& options)
{
    xfacekit::DataFolder data(options.data);
    const auto contenders = xfacekit::contendersNamed(options.algorithms);
    std::vector<xfacekit::BenchmarkResult> results;
    for (const xfacekit::BenchmarkRow& row : xfacekit::benchmarkRows(options.rows))
    {
        if (!data.offers(row.set))
            continue;
        const xfacekit::FaceSet& faces = readSet(data, row.set);
        results.push_back(withProgress(row.name, [&](const auto& progress) {
            return xfacekit::runBenchmark(row, faces, contenders, options.settings, progress);
        }));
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
        fs::create_directories(options.plots);
        writeText(fs::path(options.plots) / (experiment.name + ".svg"),
                  xfacekit::toSvg(xfacekit::experimentPlot(experiment, scores)));
    }
    return reportMissing(data, anyRan);
}

} // namespace cli
