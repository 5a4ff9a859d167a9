// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// What default DCI promises about accuracy and strangers.

#include "opencv2/xface.hpp"

#include "xfacekit/public_sets.hpp"
#include "xfacekit/synthetic.hpp"
#include "xfacekit/trial.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cstdlib>

namespace {

using namespace cv;
using namespace xfacekit;
using face::DCI;

constexpr double kThreshold = 50;
constexpr double kMostAdmitted = 3;

Ptr<DCI> trainedOn(const FaceSet& gallery)
{
    Ptr<DCI> model = DCI::create();
    model->train(gallery.images, gallery.labels);
    return model;
}

double meanAccuracy(const FaceSet& faces, int photosEach, int splits)
{
    double sum = 0;
    for (int seed = 0; seed < splits; ++seed)
    {
        const Split split = randomSplit(faces, {photosEach, INT_MAX, 300}, seed);
        sum += accuracy(answerProbes(*trainedOn(split.gallery), split.probes));
    }
    return sum / splits;
}

double meanAdmitted(const FaceSet& faces, int people, int photosEach, int splits)
{
    double sum = 0;
    for (int seed = 0; seed < splits; ++seed)
    {
        const Split split = randomSplit(faces, {photosEach, people, 100}, seed);
        sum += admitted(answerProbes(*trainedOn(split.gallery), split.strangers), kThreshold);
    }
    return sum / splits;
}

/// Noise from fine to cloudy, or a few flat shapes.
Mat nonFace(int index)
{
    RNG random(index + 1);
    Mat image(112, 92, CV_8U, Scalar(128));
    if (index % 2 == 0)
    {
        Mat noise(4 + index, 4 + index, CV_8U);
        random.fill(noise, RNG::UNIFORM, 0, 256);
        resize(noise, image, image.size(), 0, 0, INTER_CUBIC);
        return image;
    }
    for (int shape = 0; shape <= index % 7; ++shape)
    {
        const int x = random.uniform(0, image.cols);
        const int y = random.uniform(0, image.rows);
        circle(image, {x, y}, 10 + 4 * shape, Scalar(36 * shape), FILLED);
    }
    return image;
}

TEST(Dci, NonFacesLieBeyondTheThreshold)
{
    for (const int people : {1, 3, 40})
    {
        const Ptr<DCI> model = trainedOn(syntheticFaces(people, 3));
        model->setThreshold(kThreshold);
        for (int index = 0; index < 100; ++index)
            EXPECT_EQ(model->predict(nonFace(index)), -1) << people << " people, image " << index;
    }
}

TEST(Dci, ChangesLeaveTheModelThatTrainingWouldGive)
{
    const FaceSet faces = syntheticFaces(6, 3);
    const FaceSet gallery = faces.photos(0, 2);
    const Ptr<DCI> changed = DCI::create();
    for (int photo = 0; photo < gallery.size(); ++photo)
        changed->update(std::vector{gallery.images[photo]}, std::vector{gallery.labels[photo]});
    changed->remove(5);

    const Ptr<DCI> trained = trainedOn(gallery.people(0, 5));
    for (const Mat& probe : faces.photos(2, 3).images)
        EXPECT_EQ(changed->verify(probe, 0), trained->verify(probe, 0));
}

TEST(Dci, TheScaleHoldsForAThousandSyntheticPeople)
{
    SyntheticOptions options;
    options.size = {48, 60};
    const FaceSet faces = syntheticFaces(1500, 1, options);
    const Ptr<DCI> model = trainedOn(faces.people(0, 1000));
    EXPECT_LE(admitted(answerProbes(*model, faces.people(1000, 1500)), kThreshold), kMostAdmitted);
}

class DciOnRealFaces : public testing::TestWithParam<PublicSet>
{
protected:
    void SetUp() override
    {
        const char* path = std::getenv("XFACE_TEST_DATA");
        if (path == nullptr)
            GTEST_SKIP() << "XFACE_TEST_DATA does not name a folder of face sets";
        data_ = std::make_unique<DataFolder>(path);
    }

    std::unique_ptr<DataFolder> data_;
};

TEST_F(DciOnRealFaces, KeepsItsFloorsAndThePapersRow)
{
    EXPECT_GE(meanAccuracy(data_->faces(PublicSet::kOrl), 5, 3), 95);
    const FaceSet& yaleB = data_->faces(PublicSet::kYaleB);
    EXPECT_GE(meanAccuracy(yaleB, 5, 3), 95);
    for (const auto& [photosEach, published] :
         {std::pair{2, 85.73}, {3, 93.78}, {4, 95.80}, {5, 97.51}, {6, 98.67}})
        EXPECT_GE(meanAccuracy(yaleB.people(0, 10), photosEach, 3), published - 3) << photosEach << " photos";
}

TEST_F(DciOnRealFaces, ManyPhotosOfOnePersonDrawNeitherOthersNorStrangers)
{
    const FaceSet& faces = data_->faces(PublicSet::kLfw);
    const auto photos = faces.indicesByLabel();
    const auto most =
        std::ranges::max_element(photos, [](const auto& a, const auto& b) { return a.size() < b.size(); });
    const auto label = static_cast<int>(most - photos.begin());
    ASSERT_GE(most->size(), 500);

    constexpr int kSplits = 12;
    double loss = 0;
    double strangers = 0;
    for (int seed = 0; seed < kSplits; ++seed)
    {
        const Split split = randomSplit(faces.people(label + 1, INT_MAX), {3, 2, 100}, seed);
        const Ptr<DCI> model = trainedOn(split.gallery);
        const FaceSet few = faces.subset(*most).photos(0, 3);
        model->update(few.images, few.labels);
        loss += accuracy(answerProbes(*model, split.probes)) / kSplits;
        const FaceSet rest = faces.subset(*most).photos(3, 500);
        model->update(rest.images, rest.labels);
        loss -= accuracy(answerProbes(*model, split.probes)) / kSplits;
        strangers += admitted(answerProbes(*model, split.strangers), kThreshold) / kSplits;
    }
    EXPECT_LE(loss, 1);
    EXPECT_LE(strangers, kMostAdmitted);
}

TEST_F(DciOnRealFaces, FramesOfAStillVideoAreAsGoodAsOnePhoto)
{
    constexpr int kSplits = 6;
    RNG random(1);
    double loss = 0;
    for (int seed = 0; seed < kSplits; ++seed)
    {
        const Split split = randomSplit(data_->faces(PublicSet::kOrl), {1, 3, 100}, seed);
        FaceSet frames;
        for (int frame = 0; frame < 90; ++frame)
        {
            Mat noise(split.gallery.images[0].size(), CV_8U);
            random.fill(noise, RNG::UNIFORM, 0, 7);
            frames.add(split.gallery.images[frame % 3] + noise, split.gallery.labels[frame % 3], "");
        }
        loss += admitted(answerProbes(*trainedOn(split.gallery), split.probes), kThreshold) / kSplits;
        loss -= admitted(answerProbes(*trainedOn(frames), split.probes), kThreshold) / kSplits;
    }
    EXPECT_LE(loss, 3);
}

TEST_P(DciOnRealFaces, AdmitsFewStrangers)
{
    const FaceSet& faces = data_->faces(GetParam());
    for (const int people : {1, 3, faces.peopleCount() / 2})
        for (const int photosEach : {1, 5})
            EXPECT_LE(meanAdmitted(faces, people, photosEach, 12), kMostAdmitted)
                << people << " people with " << photosEach << " photos each";
}

INSTANTIATE_TEST_SUITE_P(Sets, DciOnRealFaces,
                         testing::Values(PublicSet::kOrl, PublicSet::kYaleB, PublicSet::kLfw));

} // namespace
