// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The four networks through their public interface, on synthetic faces.

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>
#include <opencv2/ml.hpp>
#include <opencv2/xface.hpp>
#include <xfacekit/synthetic.hpp>
#include <xfacekit/trial.hpp>

namespace cv::face {
namespace {

using xfacekit::FaceSet;
using xfacekit::syntheticFace;
using xfacekit::syntheticFaces;

Ptr<L12D2PCANet> trained(const FaceSet& faces, const NetworkParams& params = {})
{
    Ptr<L12D2PCANet> model = L12D2PCANet::create(params);
    model->train(faces.images, faces.labels);
    return model;
}

NetworkParams withoutMetric(int classifier)
{
    NetworkParams params;
    params.learnMetric = false;
    params.virtualPhotos = false;
    params.classifier = classifier;
    return params;
}

Mat featuresOf(const GalleryRecognizer& model, const std::vector<Mat>& images)
{
    Mat rows;
    for (const Mat& image : images)
    {
        Mat row;
        model.getFeatures(image, row);
        rows.push_back(row);
    }
    return rows;
}

String saved(const GalleryRecognizer& model)
{
    FileStorage storage(".yml", FileStorage::WRITE | FileStorage::MEMORY);
    model.write(storage);
    return storage.releaseAndGetString();
}

TEST(Networks, ABadParameterIsNamed)
{
    const auto expectRefused = [](const char* name, const std::function<void(NetworkParams&)>& spoil) {
        NetworkParams params;
        spoil(params);
        try
        {
            L12D2PCANet::create(params);
            ADD_FAILURE() << name << " was accepted";
        }
        catch (const Exception& error)
        {
            EXPECT_NE(error.err.find(name), String::npos) << error.err;
        }
    };
    expectRefused("filterSize", [](NetworkParams& params) { params.filterSize = 4; });
    expectRefused("workingSize.width", [](NetworkParams& params) { params.workingSize.width = 9; });
    expectRefused("workingSize.height", [](NetworkParams& params) { params.workingSize.height = INT_MAX; });
    expectRefused("firstFilters", [](NetworkParams& params) { params.paperFilters = true; });
    expectRefused("secondFilters", [](NetworkParams& params) { params.secondFilters = 9; });
    expectRefused("blockOverlap.width", [](NetworkParams& params) { params.blockOverlap.width = 28; });
    expectRefused("blockSize.height", [](NetworkParams& params) { params.blockSize.height = 0; });
    expectRefused("classifier", [](NetworkParams& params) { params.classifier = 3; });
    expectRefused("blockSize", [](NetworkParams& params) { params = NetworkParams::paper({512, 512}, 1); });
    expectRefused("blockSize", [](NetworkParams& params) { params = NetworkParams::paper({512, 512}, 512); });
}

TEST(Networks, ShowTheirFiltersMapsAndFeatures)
{
    const FaceSet faces = syntheticFaces(3, 2);
    std::vector<Mat> filters;
    EXPECT_THROW(L12D2PCANet::create()->getFilters(1, filters), Exception);

    const Ptr<L12D2PCANet> model = trained(faces, NetworkParams::paper());
    EXPECT_THROW(model->getFilters(3, filters), Exception);
    model->getFilters(2, filters);
    ASSERT_EQ(filters.size(), 4U);
    EXPECT_LT(SVD(filters[1]).w.at<float>(1), 1e-6) << "The filters have rank 1";

    std::vector<Mat> first;
    std::vector<Mat> second;
    model->getStageMaps(faces.images[0], 1, first);
    model->getStageMaps(faces.images[0], 2, second);
    Mat expected;
    filter2D(first.at(2), expected, -1, filters[1], Point(-1, -1), 0, BORDER_CONSTANT);
    EXPECT_LT(norm(second.at(2 * 4 + 1), expected, NORM_INF), 1e-5);

    // Eq. 30: each of the 14 x 16 blocks has a histogram of 16 codes for each of 4 maps.
    std::vector<Mat> codes;
    model->getCodeMaps(faces.images[0], codes);
    const Mat features = featuresOf(*model, {faces.images[0]});
    ASSERT_EQ(features.cols, 14 * 16 * 4 * 16);
    EXPECT_NEAR(norm(features), 1, 1e-5);
    const Mat histogram = features.colRange(0, 16);
    for (int code = 0; code < 16; ++code)
        EXPECT_NEAR(9 * histogram.at<float>(code) / sum(histogram)[0],
                    countNonZero(codes[0](Rect(0, 0, 3, 3)) == code), 1e-4);
}

TEST(Networks, AMirrorImageHasTheSameFeatures)
{
    const FaceSet faces = syntheticFaces(2, 1, {Size(84, 80)});
    Mat flipped;
    flip(faces.images[0], flipped, 1);
    const Mat features = featuresOf(*trained(faces), {faces.images[0], flipped});
    EXPECT_EQ(norm(features.row(0), features.row(1)), 0);
}

TEST(Networks, HazeChangesTheFeaturesLessThanAnotherPhotoDoes)
{
    const FaceSet faces = syntheticFaces(1, 2);
    const Mat features =
        featuresOf(*trained(faces), {faces.images[0], faces.images[0] * 0.4 + 120, faces.images[1]});
    EXPECT_LT(norm(features.row(0), features.row(1)), 0.8 * norm(features.row(0), features.row(2)));
}

TEST(Networks, ABlankFirstPhotoDoesNotSpoilTheFilters)
{
    const FaceSet faces = syntheticFaces(20, 4);
    const FaceSet gallery = faces.photos(0, 2);
    for (const char* name : {"L12D2PCANet", "L1PCANet"})
    {
        const Ptr<GalleryRecognizer> model = createRecognizer(name);
        const Mat black = Mat::zeros(112, 92, CV_8U);
        model->update(std::vector<Mat>{black}, std::vector<int>{99});
        model->update(gallery.images, gallery.labels);
        EXPECT_GT(xfacekit::accuracy(xfacekit::answerProbes(*model, faces.photos(2, 4))), 90) << name;

        Mat coveredLens = black.clone();
        coveredLens(Rect(40, 40, 3, 3)).setTo(2);
        EXPECT_EQ(model->predict(coveredLens), -1) << name;
    }
}

TEST(Classifiers, TheSvmAgreesWithALinearOneOnTheFeatures)
{
    const FaceSet gallery = syntheticFaces(5, 3);
    const Ptr<L12D2PCANet> model = trained(gallery, withoutMetric(CLASSIFIER_SVM));
    std::vector<int> classes;
    classes.reserve(gallery.labels.size());
    for (const int label : gallery.labels)
        classes.push_back(label == 2 ? 0 : 1);
    const Ptr<ml::SVM> reference = ml::SVM::create();
    reference->setKernel(ml::SVM::LINEAR);
    reference->setC(100);
    reference->train(featuresOf(*model, gallery.images), ml::ROW_SAMPLE, classes);
    for (int person = 0; person < 7; ++person)
    {
        const Mat probe = syntheticFace(person, 9);
        const float decision =
            reference->predict(featuresOf(*model, {probe}), noArray(), ml::StatModel::RAW_OUTPUT);
        EXPECT_NEAR(model->verify(probe, 2), 1000 * (1 - decision), 40);
    }
}

TEST(Classifiers, TheNearestNeighbourRanksByCosine)
{
    const FaceSet gallery = syntheticFaces(6, 1);
    const Ptr<L12D2PCANet> model = trained(gallery, withoutMetric(CLASSIFIER_NEAREST));
    const Mat probe = syntheticFace(9, 0);
    const Mat_<float> cosines = featuresOf(*model, gallery.images) * featuresOf(*model, {probe}).t();
    std::vector<int> labels;
    std::vector<double> distances;
    model->predictTop(probe, 6, labels, distances);
    for (size_t i = 1; i < labels.size(); ++i)
        EXPECT_GT(cosines(labels[i - 1]), cosines(labels[i]) - 3e-3) << "Beyond the rounding of the weights";
}

TEST(Classifiers, EachWorksWithOnePersonOrOnePhoto)
{
    for (const int classifier : {CLASSIFIER_RIDGE, CLASSIFIER_SVM, CLASSIFIER_NEAREST})
    {
        for (const Size shape : {Size(1, 1), Size(1, 4), Size(4, 1)})
        {
            const FaceSet gallery = syntheticFaces(shape.width, shape.height);
            const Ptr<L12D2PCANet> model = trained(gallery, withoutMetric(classifier));
            EXPECT_LT(model->verify(gallery.images[0], 0), 50) << classifier << shape;
            EXPECT_GT(model->verify(syntheticFace(9, 0), 0), 100) << classifier << shape;
        }
    }
}

TEST(Groups, ALargeGalleryIsSplitChangedAndSavedWhole)
{
    constexpr int kPeople = 720;
    const FaceSet gallery = syntheticFaces(kPeople, 3);
    const Ptr<L12D2PCANet> model = trained(gallery.photos(0, 2));
    const FaceSet more = gallery.photos(2, 3); // Takes the gallery past two groups
    model->update(more.images, more.labels);
    model->remove(7);
    const Ptr<L12D2PCANet> loaded = L12D2PCANet::create();
    loaded->read(FileStorage(saved(*model), FileStorage::READ | FileStorage::MEMORY).root());

    std::vector<int> labels;
    std::vector<int> counts;
    loaded->getPeople(labels, counts);
    EXPECT_EQ(counts, std::vector<int>(kPeople - 1, 3));
    FaceSet probes;
    FaceSet strangers;
    for (int person = 8; person < kPeople; person += 4)
    {
        probes.add(syntheticFace(person, 3), person, "");
        strangers.add(syntheticFace(kPeople + person, 0), kPeople + person, "");
    }
    EXPECT_GT(xfacekit::accuracy(xfacekit::answerProbes(*loaded, probes), 50), 90);
    EXPECT_LE(xfacekit::admitted(xfacekit::answerProbes(*loaded, strangers), 50), 3);
    EXPECT_EQ(loaded->verify(probes.images[0], 700), model->verify(probes.images[0], 700));
}

TEST(Groups, AShortlistKeepsTheAnswersAndTheContract)
{
    constexpr int kPeople = 1200;
    const Ptr<L12D2PCANet> model = trained(syntheticFaces(kPeople, 1, {Size(46, 56), 0, 0.4F, 0.4F, 1}));
    for (int person = 0; person < kPeople; person += 40)
    {
        const Mat probe = syntheticFace(person, 1, {Size(46, 56), 0, 0.4F, 0.4F, 1});
        std::vector<int> labels;
        std::vector<double> distances;
        model->predictTop(probe, INT_MAX, labels, distances);
        ASSERT_EQ(labels.size(), size_t{kPeople});
        EXPECT_EQ(labels.front(), person);
        EXPECT_EQ(model->verify(probe, person), distances.front());
        EXPECT_EQ(model->verify(probe, labels.back()), distances.back());
    }
}

TEST(Networks, TheBuiltInPriorServesUntilLearnReplacesIt)
{
    const FaceSet faces = syntheticFaces(60, 1);
    const Mat builtIn = featuresOf(*trained(faces.people(0, 1)), {faces.images[0]});
    EXPECT_EQ(norm(featuresOf(*trained(faces.people(1, 3)), {faces.images[0]}), builtIn), 0);

    const Ptr<L12D2PCANet> model = L12D2PCANet::create();
    model->learn(faces.images);
    EXPECT_TRUE(model->hasScale());
    EXPECT_GT(norm(featuresOf(*model, {faces.images[0]}), builtIn), 0.01);
    const auto paperFeatures = [&](int person) {
        return featuresOf(*trained(faces.people(person, person + 1), NetworkParams::paper()),
                          {faces.images[0]});
    };
    EXPECT_GT(norm(paperFeatures(0), paperFeatures(1)), 0.01);
}

TEST(Networks, TheThreadCountDoesNotChangeTheModel)
{
    const FaceSet gallery = syntheticFaces(70, 3);
    const int threads = getNumThreads();
    setNumThreads(1);
    const String alone = saved(*trained(gallery));
    setNumThreads(3);
    EXPECT_TRUE(saved(*trained(gallery)) == alone);
    setNumThreads(threads);
}

} // namespace
} // namespace cv::face
