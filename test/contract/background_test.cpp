// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The scale, calibration and the background of strangers, on synthetic faces.

#include "contract.hpp"

#include <xfacekit/synthetic.hpp>

#include <algorithm>

namespace contract {
namespace {

using cv::Mat;
using xfacekit::FaceSet;

/// The people from 6 on, photographed as gallery() is.
const FaceSet& crowd()
{
    static const FaceSet faces =
        xfacekit::syntheticFaces(106, 1, {cv::Size(92, 112), 0, 0.2F, 0.2F, 1}).people(6, 106);
    return faces;
}

std::vector<Mat> strangers()
{
    return crowd().people(6, 56).images;
}

int countAdmitted(const Recognizer& model, const std::vector<Mat>& faces)
{
    std::vector<int> labels;
    std::vector<double> distances;
    model->predictNearest(faces, labels, distances);
    return static_cast<int>(
        std::count_if(distances.begin(), distances.end(), [](double each) { return each < 50; }));
}

TEST_P(Contract, CalibrationGivesAScaleAndAdmitsNoMoreThanTheChosenShare)
{
    const Recognizer model = trained();
    const bool hadScale = model->hasScale();
    EXPECT_REFUSED(model->calibrate(strangers()), StsBadArg, "at least 100 strangers");
    EXPECT_REFUSED(model->calibrate(strangers(), 1), StsOutOfRange, "below 1");
    EXPECT_REFUSED(model->calibrate(std::vector<Mat>(50, Mat::zeros(30, 30, CV_8U)), 0.1), StsBadArg,
                   "blank");
    model->calibrate(strangers(), 0.5);
    model->calibrate(strangers(), 0.1);

    const Recognizer copy = reloaded(model);
    EXPECT_EQ(describe(copy), describe(model));
    EXPECT_TRUE(copy->hasScale());
    EXPECT_EQ(copy->getBackgroundSize(), 50);
    EXPECT_LE(countAdmitted(copy, strangers()), 5);
    EXPECT_GE(countAdmitted(copy, strangers()), hadScale ? 0 : 5);

    copy->clearBackground();
    model->train(gallery().images, gallery().labels);
    for (const Recognizer& plain : {copy, model})
    {
        EXPECT_EQ(describe(plain), describe(trained()));
        EXPECT_EQ(plain->getBackgroundSize(), 0);
        EXPECT_EQ(plain->hasScale(), hadScale);
    }
}

TEST_P(Contract, CalibrationHoldsWhilePeopleComeAndGo)
{
    const std::vector<Mat> unseen = crowd().people(56, 106).images;
    const Recognizer model = trainedOn(gallery().people(0, 1));
    model->calibrate(strangers(), 0.04);
    model->update(gallery().people(1, 4).images, gallery().people(1, 4).labels);
    model->update(newcomers().images, newcomers().labels);
    EXPECT_LE(countAdmitted(model, unseen), 8);
    for (int label = 0; label < 6; ++label)
        model->remove(label);

    const Recognizer copy = reloaded(model);
    copy->update(newcomers().images, newcomers().labels);
    EXPECT_GE(copy->getBackgroundSize(), 38);
    EXPECT_LE(countAdmitted(copy, unseen), 8);
}

TEST_P(Contract, SomebodyOfTheBackgroundWhoIsEnrolledIsRecognized)
{
    const FaceSet visitor = newcomers().people(4, 5);
    std::vector<Mat> background = strangers();
    background.insert(background.begin(), visitor.images[2]);
    background.insert(background.end(), {visitor.images[0], visitor.images[1]});
    const Recognizer model = trained();
    model->calibrate(background, 0.02);
    model->update(visitor.images, visitor.labels);
    EXPECT_LE(model->getBackgroundSize(), 50);
    model->setThreshold(50);
    EXPECT_EQ(model->predict(visitor.images[2]), 4);
}

TEST(Background, AVisitorWhoIsHalfOfItLocksNobodyOut)
{
    const FaceSet frames = xfacekit::syntheticFaces(7, 30, {cv::Size(92, 112), 0, 0.2F, 0.2F, 1});
    const FaceSet known = frames.people(0, 4);
    const FaceSet visitor = frames.people(5, 6);
    for (const char* name : {"L12D2PCANet", "DCI"})
    {
        for (const bool wasEnrolled : {false, true})
        {
            const Recognizer model = cv::face::createRecognizer(name);
            model->train(known.photos(0, 5).images, known.photos(0, 5).labels);
            if (wasEnrolled) // With a photo that shows somebody else
                model->update(frames.people(6, 7).photos(0, 1).images, std::vector{5});
            model->calibrate(frames.people(4, 6).images, 0.02);
            model->update(visitor.photos(0, 8).images, visitor.photos(0, 8).labels);
            EXPECT_GE(countAdmitted(model, known.photos(5, 30).images), 90) << name << wasEnrolled;
            EXPECT_GE(countAdmitted(model, visitor.photos(8, 30).images), 18) << name << wasEnrolled;
        }
    }
}

TEST_P(Contract, PoolingWeighsFacesAndGainsNothingFromRepeats)
{
    const Recognizer model = trained();
    const Mat blank = Mat::zeros(30, 30, CV_8U);
    const Mat& face = newcomers().images[0];
    std::vector<int> labels;
    std::vector<double> distances;
    std::vector<Mat> visit(20, face);
    visit.push_back(blank);
    model->predictPooled(visit, INT_MAX, labels, distances);
    ASSERT_EQ(labels.size(), 4U);
    for (size_t rank = 0; rank < labels.size(); ++rank)
        EXPECT_NEAR(distances[rank], model->verify(face, labels[rank]), 1e-6);

    model->predictPooled(std::vector{probes().images[1], face, gallery().images[3]}, 1, labels, distances);
    EXPECT_EQ(labels, std::vector{1});

    // A minority of spoilt frames is left out, and a minority of good ones does not carry a stranger.
    const Mat& own = gallery().images[3];
    model->predictPooled(std::vector{face, own, own, face, own}, 1, labels, distances);
    EXPECT_NEAR(distances[0], model->verify(own, 1), 1e-6);
    model->predictPooled(std::vector{face, own, face, face, face}, 1, labels, distances);
    EXPECT_GT(distances[0], model->verify(own, 1));

    model->predictPooled(std::vector{blank}, 1, labels, distances);
    EXPECT_EQ(distances, std::vector{DBL_MAX});
    EXPECT_REFUSED(model->predictPooled(std::vector<Mat>(), 1, labels, distances), StsBadArg, "No faces");
}

TEST_P(Contract, AnEmptyCloneTrainsAsTheOriginal)
{
    const Recognizer clone = trainedOn(newcomers())->cloneEmpty();
    EXPECT_TRUE(clone->empty());
    clone->train(gallery().images, gallery().labels);
    EXPECT_EQ(describe(clone), describe(trained()));
}

TEST(Scale, OnlyTheSettingsThatARuleWasFittedForHaveOne)
{
    for (const auto& [name, create] : everyKindOfModel())
    {
        const bool isFitted = name == "DCI" || name == "DnnRecognizer" || name.ends_with("PCANet");
        EXPECT_EQ(create()->hasScale(), isFitted && name != "L1PCA") << name;
    }
}

} // namespace
} // namespace contract
