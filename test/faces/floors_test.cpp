// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The least that the defaults and the paper's preset must reach on the public sets under XFACE_TEST_DATA.

#include "xfacekit/benchmark.hpp"
#include "xfacekit/reproduction.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>
#include <opencv2/xface.hpp>

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace xfacekit {
namespace {

constexpr double kMostAdmitted = 3;
constexpr size_t kDci = 2;

/// The large sets take minutes for each recognizer, so only the default one meets them unless all are asked for.
std::vector<std::string> algorithmsFor(const BenchmarkRow& row)
{
    if (std::getenv("XFACE_TEST_EVERY_ALGORITHM") == nullptr && row.set != PublicSet::kOrl)
        return {"L12D2PCANet"};
    return {"L12D2PCANet", "L1PCANet", "DCI"};
}

/// Noise at several scales, stripes, ramps and writing.
FaceSet thingsThatAreNoFace()
{
    FaceSet things;
    cv::RNG random(1);
    for (const int grain : {2, 3, 5, 9, 20, 50, 100})
    {
        for (const cv::Size cells : {cv::Size(grain, grain), cv::Size(grain, 1), cv::Size(1, grain)})
        {
            cv::Mat noise(cells, CV_8U);
            random.fill(noise, cv::RNG::UNIFORM, 0, 256);
            for (const int interpolation : {cv::INTER_NEAREST, cv::INTER_CUBIC})
            {
                cv::Mat thing;
                cv::resize(noise, thing, {100, 100}, 0, 0, interpolation);
                things.add(thing.clone(), 0, "");
                cv::putText(thing, "EXIT", {5, 60}, cv::FONT_HERSHEY_SIMPLEX, 1.2, 255, 3);
                things.add(thing, 0, "");
            }
        }
    }
    return things;
}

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

    void expectAccuracy(const std::string& rowName, double networkFloor, double dciFloor)
    {
        const BenchmarkRow row = benchmarkRows({rowName}).front();
        const std::vector<BenchmarkScore> scores = run(row);
        for (size_t i = 0; i < scores.size(); ++i)
            EXPECT_GE(scores[i].accuracy.mean, i == kDci ? dciFloor : networkFloor)
                << algorithmsFor(row)[i] << " on " << row.name;
    }

    /// The floors are on those named at 50, by row (1, 3 and half of the people, x1 and x5) and algorithm.
    void expectStrangersTurnedAway(const std::string& set, const std::vector<cv::Vec3i>& floors)
    {
        const std::vector<BenchmarkRow> rows = benchmarkRows({"strangers/" + set});
        for (size_t row = 0; row < rows.size(); ++row)
        {
            const std::vector<BenchmarkScore> scores = run(rows[row]);
            for (size_t i = 0; i < scores.size(); ++i)
            {
                SCOPED_TRACE(algorithmsFor(rows[row])[i] + " on " + rows[row].name);
                EXPECT_LE(scores[i].admittedAt50.mean, kMostAdmitted);
                EXPECT_GE(scores[i].rightAt50.mean, floors.at(row)[i]);
            }
        }
    }

    /// Checks that one row of a paper's table is no more than `slack` below the last row published there.
    void expectPublishedFigures(const std::string& table, const std::string& source, double slack)
    {
        Experiment experiment = paperExperiments({table}).front();
        const auto lastOf = [&](const std::string& wanted) {
            return *std::ranges::find_if(std::views::reverse(experiment.methods),
                                         [&](const Method& method) { return method.source == wanted; });
        };
        const std::vector<Summary> published = lastOf("published").published;
        experiment.methods = {lastOf(source)};
        const Scores scores = runExperiment(experiment, data_->faces(experiment.set), 2);
        for (size_t column = 0; column < published.size(); ++column)
            EXPECT_GE(summarize(scores[0][column]).mean, published[column].mean - slack)
                << table << ", column " << experiment.columns[column];
    }

    const FaceSet& faces(PublicSet set) { return data_->faces(set); }

    static std::vector<std::string> networks() { return {"L12D2PCANet", "L1PCANet"}; }

    std::vector<BenchmarkScore> run(const BenchmarkRow& row, const BenchmarkOptions& options = {})
    {
        return runBenchmark(row, *data_, contendersNamed(algorithmsFor(row)), options).scores;
    }

private:
    std::optional<DataFolder> data_;
};

// Each test reads one large set, as CTest runs each in a process of its own.

TEST_F(RealFaces, OrlAndYale)
{
    expectAccuracy("orl/1", 89, 73.3);
    expectAccuracy("orl/2", 96, 88.6);
    expectAccuracy("orl/5", 99.3, 96.6);
    expectAccuracy("yale_64/2", 93.5, 87);
    expectStrangersTurnedAway(
        "orl", {{73, 76, 60}, {81, 83, 82}, {59, 60, 41}, {88, 87, 84}, {66, 65, 35}, {92, 91, 81}});
}

TEST_F(RealFaces, YaleB)
{
    expectAccuracy("yale_b/2", 95.5, 90.4);
    expectAccuracy("yale_b/5", 99, 97);
    expectAccuracy("yale_b/frontal", 95.5, 72.6);
    expectAccuracy("yale_b/covered", 96, 67.3);
    expectStrangersTurnedAway(
        "yale_b", {{31, 40, 26}, {72, 75, 72}, {24, 27, 22}, {71, 71, 80}, {31, 32, 22}, {88, 88, 82}});
}

TEST_F(RealFaces, Lfw)
{
    expectAccuracy("lfw/3", 72, 54.5);
    expectAccuracy("lfw/5", 82, 62.9);
    expectStrangersTurnedAway("lfw",
                              {{10, 15, 18}, {30, 31, 28}, {3, 3, 1}, {21, 19, 30}, {6, 6, 1}, {42, 43, 19}});
}

TEST_F(RealFaces, WhatIsNoFaceLiesBeyond50)
{
    for (const PublicSet set : {PublicSet::kOrl, PublicSet::kYaleB})
    {
        for (const cv::Size shape : {cv::Size(1, 1), {1, 30}, {3, 5}, {38, 1}, {38, 9}})
        {
            const Split split{shuffled(faces(set), 1).people(0, shape.width).photos(0, shape.height),
                              {},
                              thingsThatAreNoFace()};
            for (const Contender& contender : contendersNamed(networks()))
                EXPECT_EQ(admitted(runTrial(contender, split).strangers, 50), 0) << contender.name << shape;
        }
    }
}

TEST_F(RealFaces, HundredsOfPhotosOfOnePersonDrawNeitherOthersNorStrangers)
{
    const FaceSet& lfw = faces(PublicSet::kLfw);
    const std::vector<std::vector<int>> byLabel = lfw.indicesByLabel();
    const auto most =
        std::ranges::max_element(byLabel, [](const auto& a, const auto& b) { return a.size() < b.size(); });
    const Contender network = contendersNamed(networks()).front();
    for (const int others : {0, 3, 30})
    {
        const auto enrolWith = [&](int photos) {
            const FaceSet few = lfw.people(50, 50 + others);
            Split split{few.photos(0, 3), few.photos(3, 20), lfw.people(100, 158).photos(0, 10)};
            for (int i = 0; i < photos; ++i)
                split.gallery.add(lfw.images[(*most)[i]], lfw.labels[(*most)[i]], "");
            return runTrial(network, split);
        };
        const Trial crowded = enrolWith(500);
        EXPECT_LE(admitted(crowded.strangers, 50), kMostAdmitted) << others;
        EXPECT_TRUE(others == 0 || accuracy(crowded.probes) >= accuracy(enrolWith(3).probes) - 3) << others;
    }
}

TEST_F(RealFaces, PeopleWithOnePhotoAreFoundBesidePeopleWithEight)
{
    const FaceSet& lfw = faces(PublicSet::kLfw);
    const FaceSet few = lfw.people(0, 30);
    const FaceSet many = lfw.people(30, 60);
    const auto accuracyBeside = [&](int photos) {
        Split split{few.photos(0, 1), few.photos(1, 10), {}};
        const FaceSet others = many.photos(0, photos);
        for (int i = 0; i < others.size(); ++i)
            split.gallery.add(others.images[i], others.labels[i], "");
        return accuracy(runTrial(contendersNamed(networks()).front(), split).probes);
    };
    EXPECT_GE(accuracyBeside(8), accuracyBeside(1) - 3);
}

TEST_F(RealFaces, ABackgroundFromAnotherCameraLetsNoStrangersIn)
{
    for (const PublicSet other : {PublicSet::kYaleB, PublicSet::kLfw})
    {
        const std::vector<cv::Mat> background = faces(other).people(0, 60).photos(0, 5).images;
        for (const auto& [people, photos] : {std::pair(5, 1), std::pair(3, 5)})
        {
            std::vector<Trial> trials;
            for (int seed = 0; seed < 12; ++seed)
            {
                const Split split = randomSplit(faces(PublicSet::kOrl), {people, photos, 200}, seed);
                const auto model = cv::face::createRecognizer(networks().front());
                model->train(split.gallery.images, split.gallery.labels);
                model->calibrate(background);
                trials.push_back({answerProbes(*model, split.probes), answerProbes(*model, split.strangers)});
            }
            const auto strangersIn = [](const Trial& trial) { return admitted(trial.strangers, 50); };
            EXPECT_LE(summarizeTrials(trials, strangersIn).mean, kMostAdmitted) << people << 'x' << photos;
        }
    }
}

TEST_F(RealFaces, FramesOfSomeoneSittingStillAdmitThemAndNoStrangers)
{
    const FaceSet& orl = faces(PublicSet::kOrl);
    cv::RNG random(1);
    std::vector<Trial> trials;
    for (int person = 0; person < 12; ++person)
    {
        const FaceSet own = orl.people(person, person + 1);
        Split split{own.photos(0, 1), own.photos(1, 10), orl.people(20, 40)};
        for (int frame = 1; frame < 30; ++frame)
        {
            cv::Mat noisy(own.images[0].size(), CV_16S);
            random.fill(noisy, cv::RNG::NORMAL, 0, 2);
            cv::add(own.images[0], noisy.clone(), noisy, cv::noArray(), CV_8U);
            split.gallery.add(noisy, person, "");
        }
        trials.push_back(runTrial(contendersNamed(networks()).front(), split));
    }
    EXPECT_GT(summarizeTrials(trials, [](const Trial& trial) { return accuracy(trial.probes, 50); }).mean,
              55);
    EXPECT_LE(summarizeTrials(trials, [](const Trial& trial) { return admitted(trial.strangers, 50); }).mean,
              kMostAdmitted);
}

/// The least per cent that the networks name at 50 in a scene. Where too little shows, nobody need be named.
double namedFloorOf(const std::string& scene)
{
    static const std::map<std::string, double> kFloors = {{"scenes/lfw/1x5", 72},
                                                          {"scenes/lfw/3x5", 72},
                                                          {"scenes/lfw/10x5", 66},
                                                          {"scenes/lfw/79x5", 62},
                                                          {"scenes/lfw/3x1", 22},
                                                          {"scenes/lfw/49x1", 16},
                                                          {"scenes/lfw/79x1", 16},
                                                          {"scenes/actresses/1x5", 65},
                                                          {"scenes/essex96/1x5", 78},
                                                          {"scenes/essex96/30x5", 82},
                                                          {"scenes/essex96/1x5/among_lfw", 85},
                                                          {"scenes/door/2x5", 85},
                                                          {"scenes/door/1x5/among_lfw", 85},
                                                          {"scenes/orl_crops/1x5/among_lfw", 90},
                                                          {"scenes/boxes/lfw/3x5", 55},
                                                          {"scenes/boxes/essex96/1x5", 75},
                                                          {"scenes/blur_1.5/1x5/among_lfw", 70}};
    return kFloors.contains(scene) ? kFloors.at(scene) : 0;
}

TEST_F(RealFaces, WholePhotosAndScenes)
{
    expectAccuracy("whole/lfw/5", 86, 74.4);
    expectAccuracy("boxes/lfw/5", 80, 60);
    for (const BenchmarkRow& row : benchmarkRows({"scenes"}))
    {
        const double floor = namedFloorOf(row.name);
        const bool lookAlikes = row.name == "scenes/actresses/1x5";
        const std::vector<BenchmarkScore> scores =
            run(row, {5, 200}); // All galleries, a third of the strangers
        for (size_t i = 0; i < scores.size(); ++i)
        {
            SCOPED_TRACE(algorithmsFor(row)[i] + " on " + row.name);
            EXPECT_LE(scores[i].admittedAt50.mean, lookAlikes ? 8 : kMostAdmitted);
            EXPECT_LE(scores[i].admittedAt100.mean, 10);
            EXPECT_TRUE(i == kDci || floor == 0 || scores[i].rightAt50.mean >= floor)
                << scores[i].rightAt50.mean << " named";
        }
    }
}

TEST_F(RealFaces, APretrainedNetworkNamesPeopleFromOnePhoto)
{
    const char* network = std::getenv("XFACE_TEST_NETWORK");
    if (network == nullptr)
        GTEST_SKIP() << "XFACE_TEST_NETWORK does not name an ONNX face network";
    FinderOptions finder;
    finder.networkCrops = true;
    DataFolder aligned(std::getenv("XFACE_TEST_DATA"), finder);
    const BenchmarkRow row = benchmarkRows({"scenes/lfw/49x1"}).front();
    const BenchmarkScore score =
        runBenchmark(row, aligned, {networkContender(network)}, {1, 600}).scores.at(0);
    EXPECT_GE(score.rightAt50.mean, 85);
    EXPECT_LE(score.admittedAt50.mean, kMostAdmitted);
}

TEST_F(RealFaces, PapersOnYaleB)
{
    expectPublishedFigures("table2", "paper preset", 4);
    expectPublishedFigures("table3", "paper preset", 3);
    expectPublishedFigures("dci", "defaults", 3);
}

} // namespace
} // namespace xfacekit
