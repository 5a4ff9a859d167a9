// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// What a program written for cv::face::FaceRecognizer relies on, and the images that it may pass.

#include "contract.hpp"

#include <opencv2/face/facerec.hpp>
#include <opencv2/imgproc.hpp>

#include <cfloat>
#include <cmath>

namespace contract {
namespace {

using cv::Mat;
using Answer = std::pair<int, double>;

constexpr Answer kRejected = {-1, DBL_MAX};

Answer answer(const cv::Ptr<cv::face::FaceRecognizer>& model, const Mat& face)
{
    Answer result;
    model->predict(face, result.first, result.second);
    return result;
}

Mat converted(const Mat& image, int depth, double scale)
{
    Mat result;
    image.convertTo(result, depth, scale);
    return result;
}

Mat withChannels(const Mat& grey, int channels)
{
    Mat result;
    cv::merge(std::vector<Mat>(channels, grey), result);
    return result;
}

/// The same 8-bit grey image in every other form that a caller may hold it in.
std::vector<Mat> formsOf(const Mat& grey)
{
    Mat framed;
    cv::copyMakeBorder(grey, framed, 3, 4, 5, 6, cv::BORDER_CONSTANT, 255);
    Mat bgra;
    cv::cvtColor(converted(grey, CV_16U, 1), bgra, cv::COLOR_GRAY2BGRA);
    return {framed(cv::Rect({5, 3}, grey.size())),
            withChannels(grey, 3),
            withChannels(grey, 4),
            bgra,
            converted(grey, CV_16U, 257),
            converted(grey, CV_16U, 256),
            converted(grey, CV_16S, 1),
            converted(grey, CV_32S, 1),
            converted(grey, CV_32F, 1),
            converted(grey, CV_32F, 1.0 / 255),
            converted(grey, CV_16F, 1),
            withChannels(converted(grey, CV_64F, 1.0 / 255), 3)};
}

struct StoppingCollector : cv::face::PredictCollector
{
    size_t announced = 0;
    int collected = 0;

    void init(size_t size) override { announced = size; }
    bool collect(int, double) override { return ++collected < 2; }
};

TEST(Registry, CreatesByNameInAnyCase)
{
    for (const std::string& name : cv::face::getRecognizerNames())
        EXPECT_EQ(cv::face::createRecognizer(cv::toUpperCase(name))->getAlgorithm(), name);
    EXPECT_REFUSED(cv::face::createRecognizer("LBPH"), StsBadArg, "DCI");
}

TEST_P(Contract, NamesEachPersonByTheLowestDistance)
{
    const Recognizer model = trained();
    EXPECT_EQ(model->getThreshold(), DBL_MAX);
    for (int person = 0; person < probes().size(); ++person)
    {
        const Mat& face = probes().images[person];
        const auto [label, lowest] = answer(model, face);
        EXPECT_EQ(label, person);
        EXPECT_EQ(model->predict(face), person);
        EXPECT_GE(lowest, 0);
        for (const auto& [other, distance] : distancesTo(model, face))
            EXPECT_TRUE(other == person ? distance == lowest : distance > lowest);
    }
}

TEST_P(Contract, AMatchNeedsADistanceBelowTheThreshold)
{
    const Recognizer model = trained();
    const Mat& face = probes().images[0];
    const Answer best = answer(model, face);
    model->setThreshold(best.second);
    EXPECT_EQ(answer(model, face), kRejected);
    model->setThreshold(std::nextafter(best.second, DBL_MAX));
    EXPECT_EQ(answer(model, face), best);
    EXPECT_REFUSED(model->setThreshold(NAN), StsBadArg, "NaN");
}

TEST_P(Contract, ACollectorGetsEachPersonWhateverTheThresholdUntilItStops)
{
    const Recognizer model = trained();
    model->setThreshold(0);
    const auto all = cv::face::StandardCollector::create();
    model->predict(probes().images[0], all);
    EXPECT_EQ(all->getResults().size(), 4U);

    const auto stopping = cv::makePtr<StoppingCollector>();
    model->predict(probes().images[0], stopping);
    EXPECT_EQ(stopping->announced, 4U);
    EXPECT_EQ(stopping->collected, 2);
    EXPECT_REFUSED(model->predict(probes().images[0], cv::Ptr<cv::face::PredictCollector>()), StsNullPtr,
                   "collector");
}

TEST_P(Contract, UpdateAppendsAndIgnoresEmptyInput)
{
    const Recognizer model = create();
    model->update(std::vector<Mat>(), std::vector<int>());
    EXPECT_TRUE(model->empty());
    model->update(gallery().images, gallery().labels);
    EXPECT_EQ(describe(model), describe(trained()));
    model->update(std::vector<Mat>(), cv::noArray());
    EXPECT_EQ(describe(model), describe(trained()));

    model->update(newcomers().images, newcomers().labels);
    model->update(std::vector<Mat>{probes().images[1]}, std::vector<int>{1});
    EXPECT_EQ(peopleOf(model), (std::map<int, int>{{0, 3}, {1, 4}, {2, 3}, {3, 3}, {4, 3}, {5, 3}}));
    EXPECT_EQ(model->predict(probes().images[0]), 0);
    EXPECT_EQ(model->predict(newcomers().images[5]), 5);
}

TEST_P(Contract, TrainReplacesTheGalleryAndKeepsLabelInfoAndMetadata)
{
    const Recognizer model = create();
    model->setLabelInfo(4, "Ann Lee");
    model->setMetadata("note", "kept");
    model->train(gallery().images, gallery().labels);
    model->setLabelInfo(9, "Lee Bo");
    model->train(newcomers().images, newcomers().labels);

    EXPECT_EQ(distancesTo(model, probes().images[0]),
              distancesTo(trainedOn(newcomers()), probes().images[0]));
    EXPECT_EQ(model->getLabelInfo(4), "Ann Lee");
    EXPECT_EQ(model->getLabelInfo(5), "");
    EXPECT_EQ(model->getLabelsByString("Lee"), (std::vector<int>{4, 9}));
    EXPECT_EQ(model->getMetadata("note"), "kept");
}

TEST_P(Contract, LabelsAreAnyIntInARowOrAColumn)
{
    const std::vector<int> names = {INT_MAX, -2, INT_MIN, 16777217};
    cv::Mat_<int> table(gallery().size(), 2, 7);
    for (int index = 0; index < gallery().size(); ++index)
        table(index, 0) = names[gallery().labels[index]];

    for (const Mat& labels : {Mat(table.col(0)), Mat(table.col(0).t())})
    {
        const Recognizer model = create();
        model->train(gallery().images, labels);
        const Recognizer copy = reloaded(model);
        for (int person = 0; person < probes().size(); ++person)
            EXPECT_EQ(copy->predict(probes().images[person]), names[person]);
    }
}

TEST_P(Contract, OnePersonOrOnePhotoIsAGallery)
{
    for (const int photos : {1, 3})
    {
        const Recognizer model = trainedOn(gallery().people(2, 3).photos(0, photos));
        const auto [label, distance] = answer(model, probes().images[2]);
        EXPECT_EQ(label, 2);
        EXPECT_LT(distance, answer(model, probes().images[0]).second) << photos << " photos";
    }
    const Recognizer onePhotoEach = trainedOn(gallery().photos(0, 1));
    EXPECT_EQ(onePhotoEach->predict(probes().images[3]), 3);
}

TEST_P(Contract, EveryFormOfAnImageActsAsItsGreyVersion)
{
    const Recognizer model = trained();
    const Mat& face = probes().images[0];
    for (const Mat& form : formsOf(face))
        EXPECT_EQ(distancesTo(model, form), distancesTo(model, face)) << cv::typeToString(form.type());

    xfacekit::FaceSet mixed = gallery();
    for (int index = 0; index < mixed.size(); ++index)
        mixed.images[index] = formsOf(mixed.images[index]).at(index);
    EXPECT_EQ(describe(trainedOn(mixed)), describe(model));
}

TEST_P(Contract, ColourIsWeighedAsCvtColorDoesUnlessANetworkSeesIt)
{
    Mat bgr;
    cv::merge(std::vector<Mat>{probes().images[0], probes().images[1], probes().images[2]}, bgr);
    Mat grey;
    cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
    const Recognizer model = trained();
    const bool seesColour = GetParam() == "DnnRecognizer";
    EXPECT_EQ(distancesTo(model, bgr) == distancesTo(model, grey), !seesColour);
}

TEST_P(Contract, ImagesMayBeOfAnySize)
{
    xfacekit::FaceSet mixed = gallery();
    for (int index = 0; index < mixed.size(); ++index)
        mixed.images[index] =
            gallery().subset({index}).resized({50 + 13 * index, 200 - 11 * index}).images[0];
    const Recognizer model = trainedOn(mixed);
    for (const cv::Size size : {cv::Size(47, 55), cv::Size(301, 300)})
        EXPECT_EQ(model->predict(probes().resized(size).images[1]), 1) << size;
}

TEST_P(Contract, TheModelKeepsNoHoldOnTheCallersImages)
{
    xfacekit::FaceSet faces = gallery();
    for (Mat& image : faces.images)
        image = image.clone();
    const Recognizer model = trainedOn(faces);
    for (Mat& image : faces.images)
        image.setTo(0);
    const Recognizer untouched = trained();
    for (const Recognizer& each : {model, untouched})
        each->update(newcomers().images, newcomers().labels);
    EXPECT_EQ(describe(model), describe(untouched));
}

TEST_P(Contract, ABlankImageIsEnrolledButNeverMatches)
{
    xfacekit::FaceSet faces = gallery();
    faces.add(Mat(112, 92, CV_8U, cv::Scalar(0)), 7, "");
    for (const Recognizer& model : {trainedOn(faces), trainedOn(faces.subset({12}))})
    {
        model->setThreshold(INFINITY);
        for (const int level : {0, 90, 255})
            for (const cv::Size size : {cv::Size(92, 112), cv::Size(13, 17), cv::Size(331, 257)})
                EXPECT_EQ(answer(model, Mat(size, CV_8U, cv::Scalar(level))), kRejected) << level << size;
        EXPECT_LT(answer(model, probes().images[0]).second, DBL_MAX);
    }
    EXPECT_EQ(trainedOn(faces)->predict(probes().images[1]), 1);
}

TEST_P(Contract, AnUnusableImageIsNamedAndChangesNothing)
{
    const Mat& face = probes().images[0];
    Mat withNan = converted(face, CV_32F, 1);
    withNan.at<float>(5, 5) = NAN;
    const std::vector<std::tuple<Mat, int, std::string>> cases = {
        {Mat(), cv::Error::StsBadArg, "is empty"},
        {face(cv::Rect(40, 40, 8, 8)), cv::Error::StsBadArg, "is 8x8"},
        {Mat::zeros(12, 16385, CV_8U), cv::Error::StsBadArg, "is 16385x12"},
        {Mat({20, 20, 20}, CV_8U, cv::Scalar(0)), cv::Error::StsBadArg, "has 3 dimensions"},
        {withChannels(face, 2), cv::Error::StsUnsupportedFormat, "has 2 channels"},
        {withNan, cv::Error::StsBadArg, "holds NaN"},
        {converted(face, CV_32F, 257), cv::Error::StsOutOfRange, "has values from"},
        {converted(face, CV_32F, 1.0 / 128) - 1, cv::Error::StsOutOfRange, "has values from -"}};

    const Recognizer model = trained();
    const std::string before = describe(model);
    for (const auto& [image, code, words] : cases)
    {
        xfacekit::FaceSet faces = newcomers();
        faces.images[4] = image;
        std::vector<int> labels;
        std::vector<double> distances;
        EXPECT_TRUE(isRefused([&] { model->predict(faces.images[4]); }, code, "The face " + words));
        EXPECT_TRUE(isRefused([&] { model->predictBatch(faces.images, labels, distances); }, code,
                              "Image 4 " + words));
        EXPECT_TRUE(isRefused([&] { model->train(faces.images, faces.labels); }, code, "Image 4 " + words));
        EXPECT_TRUE(isRefused([&] { model->update(faces.images, faces.labels); }, code, "Image 4 " + words));
    }
    EXPECT_EQ(describe(model), before);
}

TEST_P(Contract, WhatLbphRefusesIsRefusedWithItsCode)
{
    using Model = cv::face::FaceRecognizer;
    const std::vector<Mat>& images = newcomers().images;
    const std::vector<std::function<void(Model&)>> misuses = {
        [&](Model& model) { model.predict(images[0]); },
        [&](Model& model) { model.train(std::vector<Mat>(), std::vector<int>()); },
        [&](Model& model) { model.train(images[0], std::vector<int>{1}); },
        [&](Model& model) { model.train(images, std::vector<int>{1, 2}); },
        [&](Model& model) { model.update(images, std::vector<int>{1, 2}); },
        [&](Model& model) { model.train(images, std::vector<float>(images.size(), 1)); },
        [&](Model& model) { model.read(path("missing.yml")); },
        [&](Model& model) { model.write(path("missing/model.yml")); }};
    for (const auto& misuse : misuses)
    {
        int code = 0;
        try
        {
            misuse(*cv::face::LBPHFaceRecognizer::create());
        }
        catch (const cv::Exception& error)
        {
            code = error.code;
        }
        EXPECT_TRUE(isRefused([&] { misuse(*create()); }, code, "")) << "misuse " << &misuse - misuses.data();
    }
}

TEST_P(Contract, BadLabelsChangeNothing)
{
    const Recognizer model = trained();
    const std::string before = describe(model);
    const std::vector<Mat>& images = newcomers().images;
    EXPECT_REFUSED(model->train(images, std::vector<int>({4, 4, -1, 5, 5, 5})), StsBadArg,
                   "Image 2 has the label -1");
    EXPECT_REFUSED(model->update(images, std::vector<int>()), StsBadArg, "6 images and 0 labels");
    EXPECT_REFUSED(model->update(images, Mat::ones(2, 3, CV_32S)), StsBadArg, "one row or one column");
    EXPECT_EQ(describe(model), before);
}

TEST_P(Contract, ClearLeavesOnlyTheThreshold)
{
    const Recognizer model = trained();
    model->setLabelInfo(1, "Ann");
    model->setMetadata("note", "gone");
    const Recognizer fresh = create();
    for (const Recognizer& each : {model, fresh})
        each->setThreshold(42);
    model->clear();

    EXPECT_TRUE(model->empty());
    EXPECT_REFUSED(model->predict(probes().images[0]), StsBadArg, "Nobody is enrolled");
    model->write(path("cleared.yml"));
    fresh->write(path("fresh.yml"));
    EXPECT_EQ(readFile(path("cleared.yml")), readFile(path("fresh.yml")));
}

TEST_P(Contract, SettersLeaveTheDistancesAlone)
{
    const Recognizer model = trained();
    const auto before = distancesTo(model, probes().images[0]);
    model->setThreshold(1);
    model->setLabelInfo(0, "Ann");
    model->setMetadata("note", "text");
    model->setProgressCallback([](double) { return false; });
    EXPECT_EQ(distancesTo(model, probes().images[0]), before);
}

} // namespace
} // namespace contract
