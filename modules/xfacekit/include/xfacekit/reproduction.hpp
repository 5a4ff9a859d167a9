// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_REPRODUCTION_HPP
#define XFACEKIT_REPRODUCTION_HPP

#include "xfacekit/metrics.hpp"
#include "xfacekit/plot.hpp"
#include "xfacekit/public_sets.hpp"
#include "xfacekit/result_table.hpp"

#include <opencv2/face.hpp>

namespace xfacekit {

/// The photos of one run of an experiment.
struct Round
{
    FaceSet training;            ///< What filters or a subspace are learned from. If empty, the gallery is
    FaceSet gallery;             ///< What is enrolled
    std::vector<FaceSet> probes; ///< Each gives one column of the table
};

/// A row of an experiment's table: figures that a paper gives, or a recognizer to measure.
struct Method
{
    std::string algorithm;
    std::string source;             ///< "published", "paper preset" or "defaults"
    std::vector<Summary> published; ///< By column

    /// Makes a model and enrols the round's gallery. Null if the figures are published.
    std::function<cv::Ptr<cv::face::FaceRecognizer>(const Round& round, int setting, int seed)> train;
};

struct Experiment
{
    std::string name; ///< Such as "table3" or "fig5a"
    std::string title;
    std::string protocol; ///< In words
    PublicSet set = PublicSet::kYaleB;
    cv::Size size; ///< If not empty, the faces are first brought to this size
    std::vector<std::string> columns;
    std::vector<int> settings; ///< Each gives as many columns as its rounds have sets of probes
    std::function<Round(const FaceSet& faces, int setting, int seed)> draw;
    std::vector<Method> methods;
    int repeatFactor = 1; ///< Multiplies the number of runs
    std::string xLabel;   ///< If not empty, the table is also plotted against its columns' headings
    std::vector<std::pair<int, int>> differences; ///< Pairs of methods to compare run by run
};

/// Lists the experiments of both papers and the study of L1 against L2 filters: those named, or all.
std::vector<Experiment> paperExperiments(const std::vector<std::string>& names = {});

/// Per cents named rightly, by method, column and run. A published method has no runs.
using Scores = std::vector<std::vector<std::vector<double>>>;

/// Runs every method on the same rounds, on all threads.
Scores runExperiment(const Experiment& experiment, const FaceSet& faces, int repeats,
                     const ShowProgress& progress = {});

Table experimentTable(const Experiment& experiment, const Scores& scores);

Plot experimentPlot(const Experiment& experiment, const Scores& scores);

} // namespace xfacekit

#endif
