// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The public sets' loaders, the benchmark and the papers' experiments, on synthetic faces under real file names.

#include "xfacekit/benchmark.hpp"
#include "xfacekit/reproduction.hpp"
#include "xfacekit/synthetic.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgcodecs.hpp>

#include <filesystem>
#include <set>

namespace xfacekit {
namespace {

namespace fs = std::filesystem;

class Protocols : public testing::Test
{
protected:
    Protocols() { fs::create_directory(root); }
    ~Protocols() override { fs::remove_all(root); }

    void write(const std::string& file, int person, int photo, cv::Size size = {42, 48}) const
    {
        fs::create_directories((root / file).parent_path());
        ASSERT_TRUE(cv::imwrite((root / file).string(), syntheticFace(person, photo, {size, 0, 0.5, 0.3F})));
    }

    /// Four people, in one flat folder.
    FaceSet ar() const
    {
        for (int person = 0; person < 4; ++person)
            for (int shot = 1; shot <= 26; ++shot)
                write(cv::format("ar/%c-%03d-%02d.bmp", "MW"[person % 2], person / 2 + 1, shot), person,
                      shot);
        return DataFolder(root.string()).faces(PublicSet::kAr);
    }

    /// Four people, each in a folder that also holds poses outside the paper's seven.
    FaceSet feret() const
    {
        for (int person = 0; person < 4; ++person)
            for (const char pose : std::string("abcdefghijk"))
                write(cv::format("feret/%05d/%05db%c010_960521.tif", 1013 + person, 1013 + person, pose),
                      person, pose);
        return DataFolder(root.string()).faces(PublicSet::kFeret);
    }

    const fs::path root = cv::tempfile();
};

Experiment experimentNamed(const std::string& name)
{
    return paperExperiments({name}).front();
}

/// Counts the first person's photos whose numbers are from `first` to `last`.
int countShots(const FaceSet& faces, PublicSet set, int first, int last)
{
    const std::vector<std::string> files = faces.people(0, 1).files;
    return static_cast<int>(std::count_if(files.begin(), files.end(), [&](const std::string& file) {
        return shotNumber(set, file) >= first && shotNumber(set, file) <= last;
    }));
}

void expectUnseenProbes(const Round& round)
{
    std::set<std::string> seen(round.training.files.begin(), round.training.files.end());
    seen.insert(round.gallery.files.begin(), round.gallery.files.end());
    for (const FaceSet& probes : round.probes)
    {
        EXPECT_FALSE(probes.empty());
        for (const std::string& file : probes.files)
            EXPECT_EQ(seen.count(file), 0U) << file;
    }
}

/// Runs the last setting of an experiment, in which every method must do far better than chance.
void expectEveryMethodRecognizes(Experiment experiment, const FaceSet& faces)
{
    SCOPED_TRACE(experiment.name);
    experiment.columns.resize(experiment.columns.size() / experiment.settings.size());
    experiment.settings = {experiment.settings.back()};
    experiment.repeatFactor = 1;
    const Scores scores = runExperiment(experiment, faces, 1);
    for (size_t i = 0; i < scores.size(); ++i)
    {
        const Method& method = experiment.methods[i];
        ASSERT_EQ(scores[i].empty(), method.source == "published");
        EXPECT_TRUE(scores[i].empty() || scores[i][0][0] > 50) << method.algorithm << ", " << method.source;
    }
    EXPECT_EQ(experimentTable(experiment, scores).rows.size(), scores.size() + experiment.differences.size());
}

TEST_F(Protocols, ArGroupsHoldTheirOcclusions)
{
    const FaceSet faces = ar();
    ASSERT_EQ(faces.size(), 4 * 26);
    ASSERT_EQ(faces.peopleCount(), 4);
    const std::vector<cv::Vec3i> expected = {{5, 0, 0}, {4, 1, 0}, {4, 0, 1}, {3, 1, 1}};
    const auto kinds = [](const FaceSet& part) {
        return cv::Vec3i(countShots(part, PublicSet::kAr, 1, 7), countShots(part, PublicSet::kAr, 8, 10),
                         countShots(part, PublicSet::kAr, 11, 13));
    };
    for (int group = 0; group < 4; ++group)
    {
        const Round fourth = experimentNamed("table4").draw(faces, group, 1);
        const Round fifth = experimentNamed("table5").draw(faces, group, 1);
        EXPECT_EQ(kinds(fourth.training), expected[group]);
        EXPECT_EQ(kinds(fourth.gallery), expected[3]);
        EXPECT_EQ(fifth.gallery.files, fourth.training.files);
        EXPECT_EQ(fifth.training.files, fourth.gallery.files);
        EXPECT_EQ(countShots(fourth.probes[0], PublicSet::kAr, 14, 26), 13);
        expectUnseenProbes(fourth);
    }
    expectEveryMethodRecognizes(experimentNamed("table4"), faces);
    expectEveryMethodRecognizes(experimentNamed("table5"), faces);
}

TEST_F(Protocols, FeretEnrolsOnePoseAndTestsSix)
{
    const FaceSet faces = feret();
    ASSERT_EQ(faces.size(), 4 * 7);
    for (int shot = 1; shot <= 7; ++shot)
    {
        const Round round = experimentNamed("table6").draw(faces, shot, 0);
        EXPECT_EQ(round.gallery.size(), 4);
        EXPECT_EQ(countShots(round.gallery, PublicSet::kFeret, shot, shot), 1);
        EXPECT_EQ(round.probes[0].size(), 4 * 6);
    }
    expectEveryMethodRecognizes(experimentNamed("table6"), faces);

    const Experiment blocks = experimentNamed("fig5b");
    const Plot plot = experimentPlot(blocks, runExperiment(blocks, faces, 1));
    ASSERT_EQ(plot.curves.size(), 2U);
    EXPECT_EQ(plot.curves[1].points.front().x, 2);
    EXPECT_EQ(plot.curves[1].points.back().x, 10);
}

TEST_F(Protocols, ReadsShotNumbersOfEachRelease)
{
    EXPECT_EQ(shotNumber(PublicSet::kAr, "x/m-001-8.pgm"), 8);
    EXPECT_EQ(shotNumber(PublicSet::kAr, "W-050-26.BMP"), 26);
    EXPECT_EQ(shotNumber(PublicSet::kAr, "M-001-27.bmp"), 0);
    EXPECT_EQ(shotNumber(PublicSet::kFeret, "01013_960521_bk.ppm"), 7);
    EXPECT_EQ(shotNumber(PublicSet::kFeret, "00001fa010_930831.tif"), 0);
    EXPECT_EQ(shotNumber(PublicSet::kFeret, "bad.txt"), 0);
}

TEST_F(Protocols, TheOtherExperimentsNeverTestOnWhatTheyLearnedFrom)
{
    const FaceSet faces = syntheticFaces(3, 32, {{42, 48}, 0, 0.5, 0.3F});
    for (const Experiment& experiment : paperExperiments())
    {
        if (experiment.set == PublicSet::kAr || experiment.set == PublicSet::kFeret)
            continue;
        for (const int setting : experiment.settings)
            expectUnseenProbes(experiment.draw(faces, setting, 2));
        expectEveryMethodRecognizes(experiment, faces);
    }
    EXPECT_THROW(runExperiment(experimentNamed("table1"), faces.photos(0, 27), 1), cv::Exception);
    EXPECT_THROW(paperExperiments({"table9"}), cv::Exception);
}

TEST_F(Protocols, LfwKeepsTheWindowOfPeopleWithTenPhotos)
{
    for (int photo = 0; photo < 19; ++photo)
        write(cv::format("lfw/%s/%02d.png", photo < 10 ? "ten" : "nine", photo), 0, photo, {250, 250});
    const FaceSet faces = DataFolder(root.string()).faces(PublicSet::kLfw);
    ASSERT_EQ(faces.names, std::vector<std::string>{"ten"});
    const cv::Mat whole = cv::imread(faces.files[0], cv::IMREAD_GRAYSCALE);
    EXPECT_EQ(cv::norm(faces.images[0], whole(cv::Rect(69, 61, 112, 128))), 0);

    write("lfw/ten/small.png", 0, 0);
    EXPECT_THROW(DataFolder(root.string()).faces(PublicSet::kLfw), cv::Exception);
}

TEST_F(Protocols, AMissingSetIsNamedOnceWithItsSource)
{
    DataFolder data(root.string());
    EXPECT_FALSE(data.offers(PublicSet::kLfw));
    EXPECT_FALSE(data.offers(PublicSet::kLfwWhole));
    ASSERT_EQ(data.missing().size(), 1U);
    EXPECT_NE(data.missing()[0].find("lfw: Labeled Faces in the Wild"), std::string::npos);
    EXPECT_THROW(DataFolder((root / "nothing").string()), cv::Exception);
}

TEST(Benchmark, GivesEveryContenderTheSameSplitsOnAnyThreadCount)
{
    const FaceSet faces = syntheticFaces(8, 7, {{46, 56}});
    const auto contenders = contendersNamed({"LBPH", "LBPH", "Fisher"});
    const BenchmarkOptions options{2, 20};
    const auto run = [&](int threads) {
        cv::setNumThreads(threads);
        std::vector<BenchmarkResult> results;
        for (const BenchmarkRow& row : benchmarkRows({"orl/2", "strangers/orl/1x5"}))
            results.push_back(runBenchmark(row, faces, contenders, options));
        return benchmarkTables(results, contenders, options);
    };
    const std::vector<Table> tables = run(1);
    ASSERT_EQ(tables.size(), 4U);
    EXPECT_EQ(tables[0].rows, run(-1)[0].rows);
    EXPECT_EQ(tables[0].rows[0][1], tables[0].rows[0][2]);
    EXPECT_EQ(tables[1].rows[0][3], "n/a");
    EXPECT_THROW(benchmarkRows({"orl", "olr"}), cv::Exception);
}

} // namespace
} // namespace xfacekit
