// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_BENCHMARK_HPP
#define XFACEKIT_BENCHMARK_HPP

#include "xfacekit/result_table.hpp"
#include "xfacekit/scenes.hpp"
#include "xfacekit/trial.hpp"

namespace xfacekit {

struct BenchmarkOptions
{
    int splits = 5;
    int maxProbes = 600; ///< In a split, and as many photos of strangers. All contenders get the same ones
};

/// One setting of the accuracy benchmark.
struct BenchmarkRow
{
    std::string name; ///< Such as "orl/5" or "strangers/lfw/3x1"
    PublicSet set;
    std::function<Split(const FaceSet& faces, int maxProbes, int seed)> draw;
    bool hasStrangers = false;
    int splitFactor = 1; ///< A tiny gallery varies most, so it gets more splits with fewer probes each
    std::optional<Scene> scene = {}; ///< Takes the place of `draw`

    /// Lists the sets that the row reads.
    std::vector<PublicSet> sets() const;
};

/// Lists the rows whose names start with one of the prefixes, or all rows. Throws if a prefix matches none.
std::vector<BenchmarkRow> benchmarkRows(const std::vector<std::string>& prefixes = {});

/// Per cents over the splits of one row, for one contender.
struct BenchmarkScore
{
    Summary accuracy;
    Summary admittedAt50;
    Summary rightAt50;
    Summary rightAtBest; ///< At the threshold that admits 1% of that split's strangers
    Summary admittedAt100;
};

struct BenchmarkResult
{
    BenchmarkRow row;
    std::vector<BenchmarkScore> scores; ///< By contender
};

/// Runs every contender on the same splits of a row that is no scene, on all threads.
BenchmarkResult runBenchmark(const BenchmarkRow& row, const FaceSet& faces,
                             const std::vector<Contender>& contenders, const BenchmarkOptions& options,
                             const ShowProgress& progress = {});

/// The same for any row. A scene's figures pool all of its galleries, whose number grows with the splits.
BenchmarkResult runBenchmark(const BenchmarkRow& row, DataFolder& data,
                             const std::vector<Contender>& contenders, const BenchmarkOptions& options,
                             const ShowProgress& progress = {});

/// Lays out the tables on accuracy, strangers and scenes, leaving out those without rows.
std::vector<Table> benchmarkTables(const std::vector<BenchmarkResult>& results,
                                   const std::vector<Contender>& contenders, const BenchmarkOptions& options);

} // namespace xfacekit

#endif
