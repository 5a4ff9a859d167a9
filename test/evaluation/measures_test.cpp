// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Splits, metrics, trials, and the tables and plots that show them.

#include "xfacekit/plot.hpp"
#include "xfacekit/result_table.hpp"
#include "xfacekit/synthetic.hpp"
#include "xfacekit/trial.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace xfacekit {
namespace {

/// Person p has counts[p] photos, each one pixel of the value p.
FaceSet pixelFaces(const std::vector<int>& counts)
{
    FaceSet faces;
    for (int person = 0; std::cmp_less(person, counts.size()); ++person)
    {
        faces.names.push_back(std::to_string(person));
        for (int photo = 0; photo < counts[person]; ++photo)
            faces.add(cv::Mat1b(1, 1, static_cast<uchar>(person)), person,
                      cv::format("%d/%d", person, photo));
    }
    return faces;
}

TEST(Splits, PartitionAnySetAndKeepStrangersOutOfTheGallery)
{
    cv::RNG rng(1);
    for (int seed = 0; seed < 200; ++seed)
    {
        std::vector<int> counts(rng.uniform(1, 9));
        std::ranges::generate(counts, [&] { return rng.uniform(0, 7); });
        const FaceSet faces = pixelFaces(counts);
        const SplitOptions options{rng.uniform(1, 5), rng.uniform(1, 9)};
        const Split split = randomSplit(faces, options, seed);

        std::multiset<std::string> files;
        for (const FaceSet& part : {split.gallery, split.probes, split.strangers})
            files.insert(part.files.begin(), part.files.end());
        ASSERT_EQ(files, std::multiset(faces.files.begin(), faces.files.end()));
        ASSERT_EQ(split.gallery.peopleCount(), std::min(options.people, faces.peopleCount()));

        const auto enrolled = split.gallery.indicesByLabel();
        for (const int label : split.strangers.labels)
            ASSERT_TRUE(enrolled[label].empty());
        for (const int label : split.probes.labels)
            ASSERT_EQ(enrolled[label].size(), std::min(options.photosEach, counts[label] - 1));
    }
}

TEST(Splits, DependOnTheSeedAloneAndRespectTheCap)
{
    const FaceSet faces = pixelFaces({9, 9, 9, 9});
    const Split split = randomSplit(faces, {2, 2, 5}, 3);
    EXPECT_EQ(split.probes.files, randomSplit(faces, {2, 2, 5}, 3).probes.files);
    EXPECT_NE(split.gallery.files, randomSplit(faces, {2, 2, 5}, 4).gallery.files);
    EXPECT_EQ(split.gallery.files, randomSplit(faces, {2, 2}, 3).gallery.files);
    EXPECT_EQ(split.probes.size(), 5);
    EXPECT_EQ(split.strangers.size(), 5);
    EXPECT_THROW(randomSplit(faces, {0}, 0), cv::Exception);
}

TEST(NoiseBlocks, CoverTheShareAskedForAndLeaveTheOriginals)
{
    FaceSet grey;
    grey.add(cv::Mat1b(48, 42, 128), 0, "");
    for (const double share : {0., 0.1, 0.3, 0.5, 1.})
    {
        const cv::Mat noisy = withNoiseBlocks(grey, share, 5).images[0];
        const auto shareOf = [&](int value) { return cv::countNonZero(noisy == value) / (48. * 42); };
        EXPECT_NEAR(shareOf(0) + shareOf(255), share, 0.01);
        EXPECT_NEAR(shareOf(0), share / 2, 0.03);
        EXPECT_NEAR(shareOf(128), 1 - share, 0.01);
    }
    EXPECT_EQ(cv::countNonZero(grey.images[0] != 128), 0);
    EXPECT_THROW(withNoiseBlocks(grey, 1.5, 0), cv::Exception);
}

TEST(Metrics, CountRightAnswersBelowTheThreshold)
{
    const Answers probes = {{0, 0, 10}, {1, 1, 50}, {2, 0, 5}, {3}};
    EXPECT_EQ(accuracy(probes), 50);
    EXPECT_EQ(accuracy(probes, 50), 25);
    EXPECT_EQ(admitted(probes, 50), 50);
    EXPECT_TRUE(std::isnan(accuracy({})));
    EXPECT_EQ(rankAccuracy({1, 2, 3, 0}, 2), 50);
}

TEST(Metrics, TheThresholdAdmitsNoMoreThanAskedEvenWithTies)
{
    Answers strangers;
    for (int i = 200; i > 0; --i)
        strangers.push_back({9, 0, static_cast<double>(i)});
    EXPECT_EQ(thresholdAdmitting(strangers, 1), 3);
    EXPECT_EQ(admitted(strangers, thresholdAdmitting(strangers, 0)), 0);
    EXPECT_EQ(admitted(strangers, thresholdAdmitting(strangers, 100)), 100);
    const Answers tied(200, {9, 0, 7});
    EXPECT_EQ(admitted(tied, thresholdAdmitting(tied, 1)), 0);
}

TEST(Metrics, ListTheCommonestConfusionFirst)
{
    const auto list = confusions({{0, 1, 1}, {2, 1, 1}, {2, 1, 1}, {2, 2, 1}, {3}});
    ASSERT_EQ(list.size(), 2U);
    EXPECT_EQ(std::tuple(list[0].truth, list[0].label, list[0].count), std::tuple(2, 1, 2));
    EXPECT_EQ(std::tuple(list[1].truth, list[1].label, list[1].count), std::tuple(0, 1, 1));
}

TEST(Metrics, SummarizeWithTheSampleDeviation)
{
    EXPECT_EQ(formatSummary(summarize({2, 4, 6})), "4.0 ± 2.0");
    EXPECT_EQ(formatSummary(summarize({2})), "2.0");
    EXPECT_EQ(formatSummary(summarize({})), "n/a");
}

TEST(Trials, AgreeWithSinglePredictionsForEveryKindOfRecognizer)
{
    const Split split = randomSplit(syntheticFaces(8, 5, {{46, 56}}), {2}, 0);
    for (const Contender& contender : contendersNamed({"lbph", "Eigen", "FISHER", "DCI"}))
    {
        SCOPED_TRACE(contender.name);
        const auto model = contender.create();
        model->train(split.gallery.images, split.gallery.labels);
        const Answers answers = runTrial(contender, split).probes;
        ASSERT_EQ(answers.size(), 24U);
        for (int i = 0; i < split.probes.size(); ++i)
            EXPECT_EQ(answers[i].label, model->predict(split.probes.images[i]));

        const std::vector<int> ranks = rankProbes(*model, split.probes);
        EXPECT_EQ(rankAccuracy(ranks, 1), accuracy(answers));
        EXPECT_EQ(rankAccuracy(ranks, 8), 100);
    }
}

TEST(Trials, CountAMissedFaceAsAnError)
{
    Split split = randomSplit(syntheticFaces(1, 4), {2}, 0);
    split.gallery.images[0] = split.probes.images[0] = cv::Mat();
    EXPECT_EQ(accuracy(runTrial(contendersNamed({"LBPH"})[0], split).probes), 50);
    EXPECT_TRUE(runTrial(contendersNamed({"Fisher"})[0], split).probes.empty());
    EXPECT_THROW(contendersNamed({"AlexNet"}), cv::Exception);
}

TEST(Tables, LineUpInMarkdown)
{
    EXPECT_EQ(toMarkdown({"T", "Note.", {"a", "b"}, {{"1 ± 2", "x"}, {"3"}}}), "### T\n\nNote.\n\n"
                                                                               "| a     | b |\n"
                                                                               "| ----- | - |\n"
                                                                               "| 1 ± 2 | x |\n"
                                                                               "| 3     |   |\n\n");
}

TEST(Trials, EveryUsualContenderTakesFacesOfMixedSizes)
{
    FaceSet faces = syntheticFaces(4, 3, {cv::Size(46, 56)});
    for (int i = 0; i < faces.size(); ++i)
        cv::resize(faces.images[i], faces.images[i], {46 + i, 56 + i});
    faces.images.back().release(); // A face that was missed
    const Split split{faces.people(0, 3), faces.people(0, 3), faces.people(3, 4)};
    for (const Contender& contender : contendersNamed(usualContenderNames()))
    {
        const Trial trial = runTrial(contender, split);
        EXPECT_EQ(accuracy(trial.probes), 100) << contender.name;
        EXPECT_EQ(trial.strangers.size(), 3U) << contender.name;
    }
    EXPECT_EQ(split.probes.images[1].size(), cv::Size(47, 57));
}

TEST(Tables, AreValidUtf8InHtml)
{
    EXPECT_EQ(escapeMarkup("Zoë\n<"), "Zoë?&#60;");
    EXPECT_EQ(escapeMarkup("Zo\xEB"), "Zo?");
}

TEST(Plots, PlacePointsOnRoundAxesAndKeepTextAsText)
{
    const std::string svg = toSvg({"<t>", "x", "y", {{"a&b", {{0, 10}, {4, 90}, {2, NAN}}}}});
    EXPECT_NE(svg.find("M64.0 364.0L560.0 44.0M"), std::string::npos);
    EXPECT_NE(svg.find("a&#38;b"), std::string::npos);
    EXPECT_EQ(svg.find("<t>"), std::string::npos);
    for (const Plot& sparse : {Plot{}, Plot{"", "", "", {{"", {{1, 100}}}}}})
        EXPECT_EQ(toSvg(sparse).find("nan"), std::string::npos);
}

} // namespace
} // namespace xfacekit
