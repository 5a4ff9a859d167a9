// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The least that the defaults and the paper's preset must reach on the public sets under XFACE_TEST_DATA.

#include "xfacekit/benchmark.hpp"
#include "xfacekit/reproduction.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace xfacekit {
namespace {

constexpr double kMostAdmitted = 3;

class RealFaces : public testing::Test
{
protected:
    void SetUp() override
    {
        const char* folder = std::getenv("XFACE_TEST_DATA");
        if (folder == nullptr || *folder == '\0')
            GTEST_SKIP() << "XFACE_TEST_DATA does not name a folder of face sets";
        data_.emplace(folder);
    }

    void expectAccuracy(const std::string& rowName, double floor,
                        const std::vector<std::string>& algorithms = networks())
    {
        const BenchmarkRow row = benchmarkRows({rowName}).front();
        const std::vector<BenchmarkScore> scores = run(row, algorithms);
        for (size_t i = 0; i < scores.size(); ++i)
            EXPECT_GE(scores[i].accuracy.mean, floor) << algorithms[i] << " on " << row.name;
    }

    void expectStrangersTurnedAway(const std::string& set)
    {
        const std::vector<std::string> algorithms = {"L12D2PCANet", "L1PCANet", "DCI"};
        for (const BenchmarkRow& row : benchmarkRows({"strangers/" + set}))
        {
            const std::vector<BenchmarkScore> scores = run(row, algorithms);
            for (size_t i = 0; i < scores.size(); ++i)
                EXPECT_LE(scores[i].admittedAt50.mean, kMostAdmitted) << algorithms[i] << " on " << row.name;
        }
    }

    /// Checks that one row of a paper's table is no more than `slack` below the last row published there.
    void expectPublishedFigures(const std::string& table, const std::string& source, double slack)
    {
        Experiment experiment = paperExperiments({table}).front();
        const auto lastOf = [&](const std::string& wanted) {
            return *std::find_if(experiment.methods.rbegin(), experiment.methods.rend(),
                                 [&](const Method& method) { return method.source == wanted; });
        };
        const std::vector<Summary> published = lastOf("published").published;
        experiment.methods = {lastOf(source)};
        const Scores scores = runExperiment(experiment, data_->faces(experiment.set), 2);
        for (size_t column = 0; column < published.size(); ++column)
            EXPECT_GE(summarize(scores[0][column]).mean, published[column].mean - slack)
                << table << ", column " << experiment.columns[column];
    }

private:
    static std::vector<std::string> networks() { return {"L12D2PCANet", "L1PCANet"}; }

    std::vector<BenchmarkScore> run(const BenchmarkRow& row, const std::vector<std::string>& algorithms)
    {
        return runBenchmark(row, data_->faces(row.set), contendersNamed(algorithms), {}).scores;
    }

    std::optional<DataFolder> data_;
};

// Each test reads one large set, as CTest runs each in a process of its own.

TEST_F(RealFaces, OrlAndYale)
{
    expectAccuracy("orl/1", 86);
    expectAccuracy("orl/2", 93);
    expectAccuracy("orl/5", 98.5);
    expectAccuracy("orl/5", 80, {"DCI"});
    expectAccuracy("yale_64/2", 85);
    expectStrangersTurnedAway("orl");
}

TEST_F(RealFaces, YaleB)
{
    expectAccuracy("yale_b/2", 85);
    expectAccuracy("yale_b/5", 98);
    expectAccuracy("yale_b/5", 88, {"DCI"});
    expectStrangersTurnedAway("yale_b");
}

TEST_F(RealFaces, Lfw)
{
    expectAccuracy("lfw/3", 66);
    expectAccuracy("lfw/5", 79);
    expectStrangersTurnedAway("lfw");
}

TEST_F(RealFaces, WholePhotosOfLfw)
{
    expectAccuracy("whole/lfw/5", 83);
}

TEST_F(RealFaces, PapersOnYaleB)
{
    expectPublishedFigures("table2", "paper preset", 4);
    expectPublishedFigures("table3", "paper preset", 3);
    expectPublishedFigures("dci", "defaults", 3);
}

} // namespace
} // namespace xfacekit
