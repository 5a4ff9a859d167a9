// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The calls that GalleryRecognizer adds, and how a gallery behaves as it changes.

#include "contract.hpp"

#include <xfacekit/synthetic.hpp>

#include <algorithm>
#include <atomic>
#include <cfloat>
#include <thread>

namespace contract {
namespace {

using cv::Mat;
using xfacekit::FaceSet;

double percentRight(const Recognizer& model, const FaceSet& faces)
{
    std::vector<int> labels;
    std::vector<double> distances;
    model->predictBatch(faces.images, labels, distances);
    return 100.0 * cv::countNonZero(Mat(labels) == Mat(faces.labels)) / faces.size();
}

Mat featuresOf(const Recognizer& model, const Mat& face)
{
    Mat features;
    model->getFeatures(face, features);
    return features;
}

TEST_P(Contract, RemoveTakesAPersonOutOfTheModelAndItsFile)
{
    const Recognizer model = trained();
    model->setLabelInfo(1, "Ann");
    model->setLabelInfo(2, "Bo");
    model->remove(1);
    EXPECT_REFUSED(model->remove(1), StsBadArg, "label 1");

    const Recognizer copy = reloaded(model);
    EXPECT_EQ(peopleOf(copy), (std::map<int, int>{{0, 3}, {2, 3}, {3, 3}}));
    EXPECT_EQ(copy->getLabelsByString(""), std::vector<int>{2});
    EXPECT_EQ(distancesTo(copy, probes().images[1]).count(1), 0U);
    EXPECT_EQ(copy->predict(probes().images[2]), 2);
}

TEST_P(Contract, NothingOfARemovedPersonStaysInTheFile)
{
    // Two models differ only in whose photos they enrol and then remove.
    for (const int visitor : {4, 5})
    {
        const Recognizer model = create();
        model->learn(gallery().images, gallery().labels);
        model->update(gallery().images, gallery().labels);
        model->update(newcomers().people(visitor, visitor + 1).images, std::vector<int>(3, 9));
        model->setLabelInfo(9, "Visitor " + std::to_string(visitor));
        model->remove(9);
        model->write(path(std::to_string(visitor)));
    }
    EXPECT_TRUE(readFile(path("4")) == readFile(path("5")));
}

TEST_P(Contract, AGalleryEmptiedByRemovalsFillsAgain)
{
    const Recognizer model = trainedOn(newcomers());
    model->remove(4);
    model->remove(5);
    const Recognizer copy = reloaded(model);
    EXPECT_TRUE(copy->empty());
    copy->update(gallery().images, gallery().labels);
    EXPECT_EQ(percentRight(copy, probes()), 100);
}

TEST_P(Contract, TopAndVerifyGiveTheCollectorsDistancesWhateverTheThreshold)
{
    const Recognizer model = trained();
    model->setThreshold(0);
    const Mat& face = probes().images[2];
    const auto expected = distancesTo(model, face);
    std::vector<int> labels;
    std::vector<double> distances;
    for (const int count : {1, 3, INT_MAX})
    {
        model->predictTop(face, count, labels, distances);
        ASSERT_EQ(labels.size(), static_cast<size_t>(std::min(count, 4)));
        EXPECT_EQ(labels[0], 2);
        EXPECT_TRUE(std::ranges::is_sorted(distances));
    }
    for (size_t rank = 0; rank < labels.size(); ++rank)
    {
        EXPECT_EQ(distances[rank], expected.at(labels[rank]));
        EXPECT_EQ(model->verify(face, labels[rank]), distances[rank]);
    }
    EXPECT_REFUSED(model->predictTop(face, 0, labels, distances), StsOutOfRange, "at least 1");
    EXPECT_REFUSED(model->verify(face, 4), StsBadArg, "label 4");
}

TEST_P(Contract, ABatchGivesPredictsAnswers)
{
    const Recognizer model = trained();
    std::vector<Mat> faces = xfacekit::syntheticFaces(6, 6).images;
    faces.insert(faces.end(), {probes().images[0], Mat::zeros(30, 30, CV_8U), gallery().images[0]});
    model->setThreshold(model->verify(probes().images[0], 0) + 1e-6);

    std::vector<int> labels;
    std::vector<double> distances;
    model->predictBatch(faces, labels, distances);
    ASSERT_EQ(labels.size(), faces.size());
    for (size_t index = 0; index < faces.size(); ++index)
    {
        int label = 0;
        double distance = 0;
        model->predict(faces[index], label, distance);
        EXPECT_EQ(labels[index], label);
        EXPECT_EQ(distances[index], distance);
    }
    model->predictBatch(std::vector<Mat>(), labels, distances);
    EXPECT_TRUE(labels.empty() && distances.empty());
}

TEST_P(Contract, CompareNeedsNoEnrolment)
{
    const std::vector<Mat>& faces = newcomers().images;
    for (const Recognizer& model : {create(), trained()})
    {
        const double samePerson = model->compare(faces[0], faces[1]);
        EXPECT_EQ(model->compare(faces[1], faces[0]), samePerson);
        EXPECT_LT(model->compare(faces[0], faces[0]), samePerson);
        EXPECT_GT(model->compare(faces[0], faces[3]), samePerson);
        EXPECT_EQ(model->compare(faces[0], Mat::zeros(30, 30, CV_8U)), DBL_MAX);
        EXPECT_REFUSED(model->compare(faces[0], Mat()), StsBadArg, "The second face is empty");
    }
}

TEST_P(Contract, WhatIsLearnedStaysWhileAnotherGalleryIsEnrolled)
{
    const Mat& face = probes().images[0];
    const Recognizer model = create();
    if (GetParam() != "DnnRecognizer")
    {
        EXPECT_REFUSED(featuresOf(model, face), StsBadArg, "learned nothing");
    }
    model->update(newcomers().images, newcomers().labels);
    model->learn(gallery().images, gallery().labels);
    EXPECT_TRUE(model->empty());
    const Mat learned = featuresOf(model, face);
    EXPECT_EQ(learned.type(), CV_32F);
    EXPECT_EQ(learned.rows, 1);

    const Recognizer copy = reloaded(model);
    copy->update(newcomers().images, newcomers().labels);
    EXPECT_EQ(cv::norm(featuresOf(copy, face), learned), 0);
    EXPECT_EQ(percentRight(copy, newcomers()), 100);
    copy->train(newcomers().images, newcomers().labels);
    EXPECT_EQ(describe(copy), describe(trainedOn(newcomers())));
}

TEST_P(Contract, ProgressRisesFromZeroToOne)
{
    const Recognizer model = create();
    std::vector<double> shares;
    model->setProgressCallback([&](double share) {
        EXPECT_EQ(model->getProgress(), share);
        shares.push_back(share);
        return true;
    });
    model->train(gallery().images, gallery().labels);
    ASSERT_GT(shares.size(), 3U);
    EXPECT_EQ(shares.front(), 0);
    EXPECT_GT(shares[shares.size() - 2], 0.5);
    EXPECT_EQ(shares.back(), 1);
    EXPECT_EQ(std::ranges::adjacent_find(shares, std::greater_equal<>()), shares.end());
}

TEST_P(Contract, ACallbackThatChangesTheModelGetsAnError)
{
    const Recognizer model = trained();
    model->setProgressCallback([&](double share) {
        if (share > 0)
            model->remove(0);
        return true;
    });
    EXPECT_REFUSED(model->update(newcomers().images, newcomers().labels), StsError, "progress callback");
    model->remove(0);
    EXPECT_EQ(peopleOf(model).size(), 3U);
}

TEST_P(Contract, CancellingAtAnyPointChangesNothing)
{
    const Recognizer model = trained();
    const std::string before = describe(model);
    const FaceSet& faces = newcomers();
    for (const double stop : {0.0, 0.3, 1.0})
    {
        model->setProgressCallback([stop](double share) { return share < stop; });
        EXPECT_REFUSED(model->train(faces.images, faces.labels), StsError, "cancelled");
        EXPECT_REFUSED(model->update(faces.images, faces.labels), StsError, "cancelled");
        EXPECT_REFUSED(model->learn(faces.images, faces.labels), StsError, "cancelled");
    }
    model->setProgressCallback([&](double) {
        std::thread([&] { model->cancel(); }).join();
        return true;
    });
    EXPECT_REFUSED(model->update(faces.images, faces.labels), StsError, "cancelled");
    EXPECT_EQ(describe(model), before);

    model->setProgressCallback({});
    model->cancel();
    model->update(faces.images, faces.labels);
    EXPECT_EQ(peopleOf(model).size(), 6U);
}

TEST_P(Contract, AGalleryBuiltBitByBitIsAsAccurateAsOneTrainedAtOnce)
{
    static const FaceSet everybody = xfacekit::syntheticFaces(12, 33, {cv::Size(64, 64), 1, 0.6F, 0.6F, 1});
    const FaceSet enrolled = everybody.people(0, 10).photos(0, 3);
    const FaceSet unseen = everybody.people(0, 10).photos(3, 33);
    const double atOnce = percentRight(trainedOn(enrolled), unseen);

    const Recognizer grown = create();
    for (int index = 0; index < enrolled.size(); ++index)
        grown->update(std::vector<Mat>{enrolled.images[index]}, std::vector<int>{enrolled.labels[index]});
    EXPECT_GE(percentRight(grown, unseen), atOnce - 1);

    const Recognizer shrunk = trainedOn(everybody.photos(0, 3));
    shrunk->remove(10);
    shrunk->remove(11);
    EXPECT_GE(percentRight(shrunk, unseen), atOnce - 1);
}

TEST_P(Contract, APersonWith500PhotosDoesNotCrowdOutOneWith3)
{
    static const FaceSet crowded = [] {
        FaceSet faces = gallery();
        for (int photo = 4; photo < 501; ++photo)
            faces.add(xfacekit::syntheticFace(0, photo, {cv::Size(46, 56)}), 0, "");
        return faces;
    }();
    EXPECT_EQ(percentRight(trainedOn(crowded), probes()), 100);
}

TEST_P(Contract, TheSamePhotoUnderTwoNamesDoesNotBreakTraining)
{
    FaceSet faces = gallery();
    faces.add(faces.images[0], 8, "");
    faces.add(faces.images[0], 1, "");
    EXPECT_EQ(percentRight(trainedOn(faces), probes().people(2, 4)), 100);

    const auto twins = distancesTo(trainedOn(faces.subset({0, 12})), faces.images[0]);
    EXPECT_NEAR(twins.at(0), twins.at(8), 0.1);
}

TEST_P(Contract, RandomChangesAgreeWithAListOfPeople)
{
    cv::RNG random(7);
    Recognizer model = create();
    std::map<int, int> expected;
    for (int step = 0; step < 40; ++step)
    {
        const int person = random.uniform(0, 4);
        const FaceSet faces = gallery().people(person, person + 1).photos(0, random.uniform(1, 4));
        const int action = random.uniform(0, 10);
        if (action == 0)
        {
            model->train(faces.images, faces.labels);
            expected = {{person, faces.size()}};
        }
        else if (action < 6)
        {
            model->update(faces.images, faces.labels);
            expected[person] += faces.size();
        }
        else if (action < 8 && expected.erase(person) == 1)
            model->remove(person);
        else
        {
            const std::string before = describe(model);
            model = reloaded(model);
            ASSERT_EQ(describe(model), before) << "step " << step;
        }

        ASSERT_EQ(peopleOf(model), expected) << "step " << step;
        for (const auto& entry : expected)
            ASSERT_EQ(model->predict(gallery().images[entry.first * size_t{3}]), entry.first)
                << "step " << step;
    }
}

TEST_P(Contract, AnswersDoNotDependOnTheThreadCount)
{
    const int threads = cv::getNumThreads();
    cv::setNumThreads(1);
    const std::string alone = describe(trained());
    cv::setNumThreads(threads);
    EXPECT_EQ(describe(trained()), alone);
}

TEST_P(Contract, ConcurrentPredictionsSeeTheModelBeforeOrAfterAChange)
{
    const Recognizer model = trained();
    const Recognizer changed = reloaded(model, "before.yml");
    changed->update(newcomers().images, newcomers().labels);
    const Mat& face = probes().images[0];
    const auto before = distancesTo(model, face);
    const auto after = distancesTo(changed, face);

    std::atomic<bool> finished{false};
    const auto watch = [&] {
        do
        {
            const auto seen = distancesTo(model, face);
            EXPECT_TRUE(seen == before || seen == after);
            EXPECT_LE(model->getLabelsByString("Ann").size(), 1U);
        } while (!finished);
    };
    std::thread first(watch);
    std::thread second(watch);
    for (int round = 0; round < 3; ++round)
    {
        model->update(newcomers().images, newcomers().labels);
        model->setLabelInfo(4, "Ann");
        model->write(path("after.yml"));
        model->read(path("before.yml"));
    }
    finished = true;
    first.join();
    second.join();
}

TEST_P(Contract, ConcurrentUpdatesLoseNothing)
{
    const Recognizer model = create();
    std::thread other([&] { model->update(newcomers().images, newcomers().labels); });
    model->update(gallery().images, gallery().labels);
    other.join();
    EXPECT_EQ(peopleOf(model).size(), 6U);
}

TEST_P(Contract, AGalleryPastTheLimitIsRefused)
{
    const Recognizer model = trained();
    const std::vector<Mat> images(250000 - 11, probes().images[0]);
    EXPECT_REFUSED(model->update(images, std::vector<int>(images.size(), 1)), StsOutOfRange,
                   "up to 250000 photos");
}

} // namespace
} // namespace contract
