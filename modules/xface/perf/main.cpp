// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Runs the cases that --benchmark_filter chooses, then prints each beside the peers of the same run.
// With a file name as its last argument, it also plots the time of predict against the gallery's size.

#include "cases.hpp"

#include <benchmark/benchmark.h>
#include <opencv2/xface.hpp>
#include <xfacekit/plot.hpp>
#include <xfacekit/result_table.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

struct Result
{
    std::string operation;
    std::string size;
    std::string contender;
    double seconds = 0;
    std::string notes;
};

std::string formatSignificant(double value)
{
    return xfacekit::formatNumber(value,
                                  std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 4));
}

class Collector final : public benchmark::ConsoleReporter
{
public:
    Collector() : ConsoleReporter(OO_None) { SetOutputStream(&std::cerr); }

    const std::vector<Result>& results() const { return results_; }

    void ReportRuns(const std::vector<Run>& runs) override
    {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs)
        {
            Result result;
            std::istringstream name(run.run_name.function_name);
            std::getline(std::getline(std::getline(name, result.operation, '/'), result.size, '/'),
                         result.contender);
            const bool onThreads = run.run_name.time_type == "real_time";
            result.seconds = (onThreads ? run.real_accumulated_time : run.cpu_accumulated_time) /
                             static_cast<double>(run.iterations);
            for (const auto& [unit, counter] : run.counters)
            {
                if (unit == "operations")
                    result.seconds *= 1e9 / counter;
                else
                    result.notes = xfacekit::formatNumber(counter) + " " + unit;
            }
            results_.push_back(result);
        }
    }

private:
    std::vector<Result> results_;
};

xfacekit::Table compare(const std::vector<Result>& results, const std::string& title,
                        const std::vector<std::string>& peers,
                        const std::function<bool(const Result&)>& belongs)
{
    xfacekit::Table table{title,
                          "Each ratio is the peer's time over this row's, in this run.",
                          {"Case", "Contender", "ms"},
                          {}};
    table.header.insert(table.header.end(), peers.begin(), peers.end());
    table.header.emplace_back("");
    for (const Result& result : results)
    {
        if (!belongs(result))
            continue;
        std::vector<std::string> row{result.operation + "/" + result.size, result.contender,
                                     formatSignificant(1000 * result.seconds)};
        for (const std::string& peer : peers)
        {
            const auto other = std::ranges::find_if(results, [&](const Result& candidate) {
                return candidate.operation == result.operation && candidate.size == result.size &&
                       candidate.contender == peer;
            });
            row.push_back(other == results.end() ? ""
                                                 : formatSignificant(other->seconds / result.seconds) + "x");
        }
        row.push_back(result.notes);
        table.rows.push_back(row);
    }
    return table;
}

void printTables(const std::vector<Result>& results)
{
    const auto isFeatures = [](const Result& result) { return result.operation == "features"; };
    const auto isKernel = [](const Result& result) { return result.operation == "kernel"; };
    const auto isRecognizer = [&](const Result& result) { return !isFeatures(result) && !isKernel(result); };
    std::cout << "Instruction set: " << cv::face::getInstructionSet() << ". The faces are synthetic.\n\n";
    for (const xfacekit::Table& table :
         {compare(results, "Recognizers", {"LBPH", "Eigen", "Fisher"}, isRecognizer),
          compare(results, "Features", {"filter2D"}, isFeatures),
          compare(results, "Kernels, for 10^9 operations", {"limit"}, isKernel)})
        if (!table.rows.empty())
            std::cout << xfacekit::toMarkdown(table) << '\n';
}

xfacekit::Plot plotPredict(const std::vector<Result>& results)
{
    xfacekit::Plot plot{
        "Time of one predict", "log10 of the photos enrolled", "log10 of the milliseconds", {}};
    for (const char* name : {"LBPH", "Eigen", "Fisher", "L12D2PCANet", "L1PCANet", "DCI"})
    {
        plot.curves.push_back({name, {}});
        for (const Result& result : results)
            if (result.operation == "predict" && result.contender == name)
                plot.curves.back().points.emplace_back(std::log10(std::stod(result.size)),
                                                       std::log10(1000 * result.seconds));
    }
    return plot;
}

} // namespace

int main(int argc, char** argv)
{
    benchmark::Initialize(&argc, argv);
    perf::registerKernels();
    perf::registerFeatures();
    perf::registerRecognizers();
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    printTables(collector.results());
    if (argc > 1 &&
        !(std::ofstream(argv[argc - 1]) << xfacekit::toSvg(plotPredict(collector.results())) << std::flush))
    {
        std::cerr << "Cannot write " << argv[argc - 1] << '\n';
        return 1;
    }
    return 0;
}
