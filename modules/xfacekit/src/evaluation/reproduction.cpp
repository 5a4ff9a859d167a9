// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/reproduction.hpp"

#include "../jobs.hpp"
#include "xfacekit/trial.hpp"

#include <algorithm>
#include <cmath>

namespace xfacekit {
namespace {

constexpr int kDecimals = 2;

void requirePhotos(const Experiment& experiment, const Round& round)
{
    if (round.gallery.peopleCount() < 2 || round.probes.front().empty())
        CV_Error(cv::Error::StsBadArg,
                 "The set has too few people or photos for " + experiment.name + ". " + experiment.protocol);
}

std::vector<Summary> figuresOf(const Method& method, const std::vector<std::vector<double>>& columns)
{
    std::vector<Summary> figures = method.published;
    std::ranges::transform(columns, std::back_inserter(figures), summarize);
    return figures;
}

/// The mean difference between paired runs, with twice its standard error.
std::string difference(std::vector<double> first, const std::vector<double>& second)
{
    std::ranges::transform(first, second, first.begin(), std::minus<>());
    const Summary gain = summarize(first);
    return cv::format("%+.2f ± %.2f", gain.mean, 2 * gain.deviation / std::sqrt(first.size()));
}

} // namespace

Scores runExperiment(const Experiment& experiment, const FaceSet& faces, int repeats,
                     const ShowProgress& progress)
{
    CV_CheckGE(repeats, 1, "An experiment needs a run");
    const FaceSet scaled = experiment.size.empty() ? faces : faces.resized(experiment.size);
    const int runs = repeats * experiment.repeatFactor;
    const int settings = static_cast<int>(experiment.settings.size());
    const size_t columnsEach = experiment.columns.size() / settings;

    Scores scores(experiment.methods.size());
    std::vector<size_t> measured;
    for (size_t i = 0; i < scores.size(); ++i)
        if (experiment.methods[i].train)
        {
            measured.push_back(i);
            scores[i].assign(experiment.columns.size(), std::vector<double>(runs));
        }

    const auto runOne = [&](int job) {
        const int seed = job % runs;
        const int index = job / runs % settings;
        const size_t method = measured[job / runs / settings];
        const Round round = experiment.draw(scaled, experiment.settings[index], seed);
        requirePhotos(experiment, round);
        const auto model = experiment.methods[method].train(round, experiment.settings[index], seed);
        for (size_t i = 0; i < columnsEach; ++i)
            scores[method][index * columnsEach + i][seed] =
                accuracy(answerProbes(*model, round.probes.at(i)));
    };
    runJobs(static_cast<int>(measured.size()) * settings * runs, runOne, progress);
    return scores;
}

Table experimentTable(const Experiment& experiment, const Scores& scores)
{
    Table table{experiment.title, experiment.protocol, {"Method", "Source"}, {}};
    table.header.insert(table.header.end(), experiment.columns.begin(), experiment.columns.end());
    for (size_t i = 0; i < scores.size(); ++i)
    {
        const Method& method = experiment.methods[i];
        table.rows.push_back({method.algorithm, method.source});
        for (const Summary& figure : figuresOf(method, scores[i]))
            table.rows.back().push_back(formatSummary(figure, kDecimals));
    }
    for (const auto& [first, second] : experiment.differences)
    {
        const Method& method = experiment.methods[first];
        table.rows.push_back(
            {method.algorithm + " - " + experiment.methods[second].algorithm, method.source});
        for (size_t column = 0; column < experiment.columns.size(); ++column)
            table.rows.back().push_back(difference(scores[first][column], scores[second][column]));
    }
    return table;
}

Plot experimentPlot(const Experiment& experiment, const Scores& scores)
{
    Plot plot{experiment.title, experiment.xLabel, "Named rightly, per cent", {}};
    for (size_t i = 0; i < scores.size(); ++i)
    {
        const Method& method = experiment.methods[i];
        Curve curve{method.algorithm + ", " + method.source, {}};
        for (const Summary& figure : figuresOf(method, scores[i]))
            curve.points.emplace_back(std::stod(experiment.columns[curve.points.size()]), figure.mean);
        plot.curves.push_back(curve);
    }
    return plot;
}

} // namespace xfacekit
