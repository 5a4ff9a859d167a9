// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Finding faces in synthetic scenes, and in real photos where XFACE_TEST_DATA has them.

#include "detect/verifier.hpp"
#include "detect/yunet.hpp"
#include "kit/scenes.hpp"
#include "xfacekit/model_file.hpp"

#include <algorithm>

namespace {

using namespace scenes;
using namespace xfacekit;

void expectPosesFollowTheHead(const FaceFinder& finder, const std::vector<float>& tilts)
{
    const std::vector<Face> upright = finder.find(portrait(1, 0));
    ASSERT_EQ(upright.size(), 1U);
    for (const float degrees : tilts)
    {
        const float scale = 1.2F + degrees / 60;
        const std::vector<Face> faces = finder.find(draw({{1, 0, {250, 110}, scale, degrees}}, kWide));
        ASSERT_EQ(faces.size(), 1U) << degrees;
        const FacePose& pose = faces[0].pose;
        EXPECT_NEAR((pose.tilt - upright[0].pose.tilt) * 180 / CV_PI, degrees, 5);
        EXPECT_NEAR(pose.side / upright[0].pose.side, scale, 0.07 * scale);
        EXPECT_TRUE(faces[0].box.contains(cv::Point(250, 110)));
    }
}

TEST(FaceFinder, MeasuresTiltAndSize)
{
    expectPosesFollowTheHead(FaceFinder(), {-30, -20, 10, 20, 30});
}

TEST(FaceFinder, FindsEachFaceOnceLargestFirst)
{
    const auto faces = FaceFinder().find(
        draw({{0, 0, {35, 45}, 0.7F}, {1, 0, {270, 100}, 1.5F}, {2, 0, {130, 130}}}, kWide));
    ASSERT_EQ(faces.size(), 3U);
    EXPECT_TRUE(faces[0].box.contains(cv::Point(270, 100)));
    EXPECT_TRUE(faces[2].box.contains(cv::Point(35, 45)));
}

TEST(FaceFinder, FindsADarkFaceAndOneThatFillsThePhoto)
{
    EXPECT_EQ(FaceFinder().find(portrait(0, 0) / 8).size(), 1U);
    EXPECT_EQ(FaceFinder().find(syntheticFace(0, 0)).size(), 1U);
}

TEST(FaceFinder, FindsNothingWhereThereIsNoFace)
{
    const FaceFinder finder;
    for (const cv::Size size : {cv::Size(1, 1), {19, 19}, {40000, 2}, {3, 500}, {320, 240}})
    {
        cv::Mat noise(size, CV_8UC3);
        cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
        EXPECT_TRUE(finder.find(noise).empty()) << size;
        EXPECT_TRUE(finder.find(cv::Mat::zeros(size, CV_16UC1)).empty()) << size;
    }
    EXPECT_THROW(finder.find(cv::Mat()), cv::Exception);
}

void expectSameFaces(const std::vector<Face>& faces, const std::vector<Face>& expected)
{
    ASSERT_EQ(faces.size(), expected.size());
    for (size_t i = 0; i < faces.size(); ++i)
        EXPECT_EQ(cv::norm(faces[i].crop, expected[i].crop), 0);
}

double likeness(const cv::Mat& crop, const cv::Mat& other)
{
    cv::Mat correlation;
    cv::matchTemplate(crop, other, correlation, cv::TM_CCOEFF_NORMED);
    return correlation.at<float>(0);
}

/// The photo has two faces.
void expectTurnedPhotosAreTried(const FaceFinder& finder, const cv::Mat& photo)
{
    const std::vector<Face> upright = finder.find(photo);
    ASSERT_EQ(upright.size(), 2U);
    cv::Mat turned = photo.clone();
    cv::Point2f centre = upright[0].pose.centre;
    for (const int degrees : {90, 180, 270})
    {
        centre = {static_cast<float>(turned.rows) - centre.y, centre.x};
        cv::rotate(turned.clone(), turned, cv::ROTATE_90_CLOCKWISE);
        const std::vector<Face> faces = finder.find(turned);
        ASSERT_EQ(faces.size(), 2U) << degrees;
        EXPECT_LT(cv::norm(faces[0].pose.centre - centre), 4) << degrees;
        EXPECT_NEAR(std::remainder(faces[0].pose.tilt * 180 / CV_PI - degrees, 360), 0, 10);
        EXPECT_GT(likeness(faces[0].crop, upright[0].crop), 0.9) << degrees;
    }
}

TEST(FaceFinder, GivesTheSameCropsOnOneThread)
{
    const cv::Mat photo = draw({{2, 0}, {1, 0, {900, 700}, 2, 25}}, {1200, 900});
    const FaceFinder finder;
    const std::vector<Face> faces = finder.find(photo);
    EXPECT_EQ(faces.size(), 2U);
    const int threads = cv::getNumThreads();
    cv::setNumThreads(1);
    expectSameFaces(finder.find(photo), faces);
    cv::setNumThreads(threads);
}

TEST(FaceFinder, KeepsTheFrameThatModelsWereTrainedIn)
{
    // The mean pose that xface 0.1.0 gives these portraits.
    const FaceFinder finder;
    cv::Point3f mean;
    for (int person = 0; person < 20; ++person)
    {
        const FacePose pose = finder.find(portrait(person, 0)).at(0).pose;
        mean += cv::Point3f(pose.centre.x, pose.centre.y, pose.side) / 20;
    }
    EXPECT_NEAR(mean.x, 99.7, 1);
    EXPECT_NEAR(mean.y, 78.4, 1);
    EXPECT_NEAR(mean.z, 98.8, 4);
}

TEST(FaceFinder, FindsSmallFacesInALargePhoto)
{
    // Faces of about 45 pixels, in the corners and across the borders of tiles.
    std::vector<Head> heads(12);
    for (int i = 0; i < 12; ++i)
        heads[i] = {i % 3, 0, cv::Point(30 + 175 * i, 30 + 130 * i), 0.45F};
    const cv::Mat photo = draw(heads, {2000, 1500});
    const std::vector<Face> faces = FaceFinder().find(photo);
    EXPECT_EQ(faces.size(), heads.size());
    for (const Head& head : heads)
        EXPECT_TRUE(std::ranges::any_of(faces, [&](const Face& face) {
            return face.box.contains(head.centre);
        })) << head.centre;
    EXPECT_TRUE(FaceFinder({false, "", 200}).find(photo).empty());
}

TEST(FaceFinder, RefusesASmallestFaceOutOfRange)
{
    for (const int side : {INT_MIN, 0, 19, 10001})
        EXPECT_TRUE(contains(errorOf([&] { FaceFinder({false, "", side}); }), "from 20 to 10000 pixels"));
}

TEST(FaceFinder, TriesAPhotoOnItsSideButNotAFrame)
{
    const FaceFinder finder;
    expectTurnedPhotosAreTried(finder, draw({{1, 0, {250, 110}, 1.2F}, {2, 0, {80, 80}, 0.5F}}, kWide));
    const cv::Mat sideways = portrait(1, 0).t();
    for (const Face& face : finder.follow(sideways, {}, {{{}, sideways.size()}}))
        EXPECT_LT(std::abs(face.pose.tilt), 1.2);
}

TEST(FaceFinder, FollowsKnownFacesAndSearchesOnlyWhereItIsTold)
{
    const FaceFinder finder;
    const cv::Size size(640, 360);
    const std::vector<Face> before = finder.find(draw({{0, 0, {500, 250}}}, size));
    const cv::Mat frame = draw({{0, 0, {512, 242}}, {1, 0, {200, 150}, 0.8F}}, size);
    const std::vector<Face> followed = finder.follow(frame, before);
    ASSERT_EQ(followed.size(), 1U);
    EXPECT_LT(cv::norm(followed[0].pose.centre - before[0].pose.centre - cv::Point2f(12, -8)), 2);
    EXPECT_GT(likeness(followed[0].crop, before[0].crop), 0.95);

    EXPECT_EQ(finder.follow(frame, before, {{0, 0, 100, 360}}).size(), 1U);
    EXPECT_EQ(finder.follow(frame, before, {{150, 90, 100, 120}, {140, 80, 900, 900}}).size(), 2U);
    EXPECT_TRUE(finder.follow(frame, {}).empty());
    EXPECT_TRUE(finder.follow(frame({0, 0, 100, 80}), before).empty());
}

TEST(FaceFinder, TakesAnyRegionAndAnyEarlierPose)
{
    const FaceFinder finder({false, "", 20, true});
    const cv::Mat frame = draw({{1, 0, {20, 30}}, {1, 0, {150, 80}}}, {203, 151});
    cv::RNG random(1);
    for (int trial = 0; trial < 200; ++trial)
    {
        const auto any = [&] { return random.uniform(-60, 260); };
        const Face earlier{
            {cv::Point{any(), any()}, static_cast<float>(any()), random.uniform(-4.F, 4.F)}, {}, {}};
        for (const Face& face : finder.follow(frame, {earlier}, {cv::Rect{any(), any(), any(), any()}}))
        {
            EXPECT_EQ(face.box & cv::Rect({}, frame.size()), face.box);
            EXPECT_EQ(face.crop.size(), cv::Size(112, 112));
        }
    }
}

TEST(FaceFinder, CutsColourCropsForANetwork)
{
    const cv::Mat grey = portrait(1, 0);
    cv::Mat colour;
    cv::merge(std::vector<cv::Mat>{grey / 2, grey, grey}, colour);
    for (const bool cropped : {false, true})
    {
        const FaceFinder finder({cropped, "", 30, true});
        const cv::Mat crop = finder.find(colour).at(0).crop;
        EXPECT_EQ(crop.size(), cropped ? grey.size() : cv::Size(112, 112));
        EXPECT_NEAR(2 * cv::mean(crop)[0], cv::mean(crop)[2], 2);
        EXPECT_EQ(finder.find(grey).at(0).crop.type(), CV_8UC3);
    }
}

using FinderFiles = InScratchFolder;

TEST_F(FinderFiles, ALargeJpegIsDecodedFinelyEnoughForASmallFace)
{
    const std::string file = writeImage("class.jpg", draw({{1, 0, {3000, 500}, 0.45F}}, {4032, 800}));
    EXPECT_TRUE(FaceFinder().findInFile(file).at(0).box.contains(cv::Point(3000, 500)));
}

TEST_F(FinderFiles, AFileThatIsNotYunetIsRefused)
{
    EXPECT_TRUE(contains(errorOf([] { FaceFinder({false, writeBytes("bad.onnx", "x")}); }),
                         "bad.onnx is not a YuNet file"));
}

/// Tests on the files that XFACE_TEST_DATA and XFACE_TEST_YUNET name.
class RealPhotos : public InScratchFolder
{
protected:
    void SetUp() override
    {
        const char* folder = std::getenv("XFACE_TEST_DATA");
        const char* file = std::getenv("XFACE_TEST_YUNET");
        if (folder != nullptr && file != nullptr)
        {
            data = fs::absolute(folder).string();
            yunet = fs::absolute(file).string();
        }
        InScratchFolder::SetUp();
        if (data.empty())
            GTEST_SKIP() << "XFACE_TEST_DATA and XFACE_TEST_YUNET do not name the face sets and a YuNet file";
    }

    std::string data;
    std::string yunet;
};

TEST_F(RealPhotos, HeadsTiltedByTwentyDegreesAreNamed)
{
    PhotoList gallery;
    std::vector<NamedPhoto> probes;
    int index = 0;
    for (const NamedPhoto& photo : listPhotos(data + "/yale_photos").photos)
    {
        // Each person has eleven photos.
        if (const int own = index++ % 11; own % 2 == 0 && own < 10)
            gallery.photos.push_back(photo);
        else if (own == 5 || own == 7 || own == 10)
            probes.push_back(photo);
    }
    PhotoRecognizer model;
    ASSERT_EQ(model.enrol(gallery).photos, 75);

    int named = 0;
    for (const NamedPhoto& probe : probes)
    {
        cv::Mat photo = cv::imread(probe.file);
        const cv::Mat tilt = cv::getRotationMatrix2D({160, 120}, index++ % 2 == 0 ? 20 : -20, 0.8);
        cv::warpAffine(photo, photo, tilt, photo.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
        const std::vector<Match> faces = model.identify(photo);
        named += faces.size() == 1 && faces[0].accepted && faces[0].nearest == probe.name ? 1 : 0;
    }
    EXPECT_GE(named, 41) << "of " << probes.size();
}

TEST_F(RealPhotos, AGroupsFacesAreFoundAndLittleElse)
{
    const cv::Mat photo = cv::imread(data + "/groups/3.jpg");
    const std::vector<YunetFace> expected = Yunet(yunet).detect(photo, 0.8F);
    EXPECT_EQ(expected.size(), 37U);
    for (const std::string& detector : {std::string(), yunet})
    {
        const std::vector<Face> faces = FaceFinder({false, detector}).find(photo);
        const auto right = std::count_if(faces.begin(), faces.end(), [&](const Face& face) {
            return std::ranges::any_of(
                expected, [&](const YunetFace& other) { return other.box.contains(face.pose.centre); });
        });
        EXPECT_GE(right, 33) << detector;
        EXPECT_LE(faces.size() - right, 1U) << detector;
    }
}

TEST_F(RealPhotos, AStillPortraitGetsASecondChance)
{
    const FaceFinder finder;
    int asPhotos = 0;
    int asFrames = 0;
    for (int number = 2001; number <= 2100; ++number)
    {
        cv::Mat photo = readGreyPhoto(cv::format("%s/fairface/%d.jpg", data.c_str(), number)).image;
        cv::copyMakeBorder(photo, photo, 80, 80, 80, 80, cv::BORDER_CONSTANT, 128);
        asPhotos += finder.find(photo).empty() ? 0 : 1;
        asFrames += finder.follow(photo, {}, {{{}, photo.size()}}).empty() ? 0 : 1;
    }
    EXPECT_GE(asFrames, 73);
    EXPECT_GE(asPhotos, 85);
}

TEST_F(RealPhotos, MaskedFacesAreFoundAndCutAsBareOnesAre)
{
    const std::vector<NamedPhoto> photos = listPhotos(data + "/lfw").photos;
    const FaceFinder finder;
    int alike = 0;
    for (size_t i = 0; i < 50; ++i)
    {
        cv::Mat photo = readGreyPhoto(photos.at(20 * i).file).image;
        const FacePose bare = finder.find(photo).at(0).pose;
        cv::ellipse(photo,
                    {bare.centre + cv::Point2f(0, 0.27F * bare.side), cv::Size2f(0.7F, 0.5F) * bare.side, 0},
                    40, cv::FILLED);
        for (const Face& face : finder.find(photo))
            if (cv::norm(face.pose.centre - bare.centre) < 0.12 * bare.side &&
                std::abs(face.pose.side / bare.side - 1) < 0.15)
                ++alike;
    }
    EXPECT_GE(alike, 35);
}

TEST_F(RealPhotos, TheVerifierMovesAPoseOntoTheFaceAndKnowsWhichWayIsUp)
{
    const std::vector<NamedPhoto> photos = listPhotos(data + "/lfw").photos;
    const FaceFinder finder;
    const Verifier verifier;
    constexpr int kCount = 40;
    cv::Vec4f squaredErrors;
    int upright = 0;
    int upsideDown = 0;
    for (int i = 0; i < kCount; ++i)
    {
        const cv::Mat grey = readGreyPhoto(photos.at(25 * i).file).image;
        const Pyramid photo(grey);
        const FacePose face = finder.find(grey).at(0).pose;
        const float sign = i % 2 == 0 ? 1 : -1;
        const Detection found =
            verifier.refine(photo, {pointOn(face, {0.12F * sign, -0.1F * sign}),
                                    face.side * std::exp(0.2F * sign), face.tilt + 0.3F * sign});
        const cv::Vec4f error = Verifier::correctionFor(found.pose, face);
        squaredErrors += error.mul(error) / kCount;
        upright += found.strength > 0 ? 1 : 0;
        upsideDown += verifier.refine(photo, {face.centre, face.side, 180 * kDegree}).strength > 0 ? 1 : 0;
    }
    EXPECT_GE(upright, kCount - 3);
    EXPECT_LE(upsideDown, 3);
    EXPECT_LT(std::sqrt(squaredErrors[0] + squaredErrors[1]), 0.07);
    EXPECT_LT(std::sqrt(squaredErrors[2]), 0.1);
    EXPECT_LT(std::sqrt(squaredErrors[3]), 0.12);
}

TEST_F(RealPhotos, NetworkCropsHaveTheEyesAndMouthWhereAlignCropPutsThem)
{
    const std::vector<NamedPhoto> photos = listPhotos(data + "/lfw").photos;
    Yunet landmarks(yunet);
    for (const std::string& detector : {std::string(), yunet})
    {
        const FaceFinder finder({false, detector, 30, true});
        constexpr int kCount = 20;
        cv::Point2f eye;
        cv::Point2f mouth;
        for (int i = 0; i < kCount; ++i)
        {
            const YunetFace face =
                landmarks.detect(finder.findInFile(photos.at(200 * i).file).at(0).crop, 0.3F).at(0);
            eye += face.leftEye / kCount;
            mouth += face.rightMouth / kCount;
        }
        EXPECT_LT(cv::norm(eye - cv::Point2f(38.3F, 51.7F)), 3) << eye;
        EXPECT_LT(cv::norm(mouth - cv::Point2f(70.7F, 92.2F)), 4) << mouth;
    }
}

TEST_F(RealPhotos, YunetFindsTiltedAndSidewaysFaces)
{
    const FaceFinder finder({false, yunet});
    expectPosesFollowTheHead(finder, {-20, 10, 20, 30});
    cv::Mat pair = cv::imread(listPhotos(data + "/yale_photos").photos.at(0).file);
    cv::resize(pair.clone(), pair(cv::Rect(0, 0, 100, 76)), {100, 76}, 0, 0, cv::INTER_AREA);
    expectTurnedPhotosAreTried(finder, pair);
    EXPECT_EQ(finder.follow(pair, {}, {{{}, pair.size()}}).size(), 2U);
    EXPECT_EQ(FaceFinder({false, yunet, 90}).find(pair).size(), 1U);
    for (const cv::Size size : {cv::Size(1, 1), {40000, 2}, {3, 500}})
        EXPECT_TRUE(finder.find(cv::Mat::zeros(size, CV_8UC1)).empty()) << size;
}

TEST_F(RealPhotos, AModelRecordsItsYunetFileWhichMayMove)
{
    fs::copy_file(yunet, "first.onnx");
    writePerson("people/Ann", 0);
    writePerson("people/Bo", 1);
    PhotoRecognizer model(kDefaultAlgorithm, {false, "first.onnx"});
    model.enrol(listPhotos("people"));
    createModelFile("model.yml", model, false);
    const cv::Mat tilted = draw({{1, 5, {180, 100}, 1.4F, 20}}, kWide);
    EXPECT_EQ(PhotoRecognizer::load("model.yml").identify(tilted).at(0).nearest, "Bo");

    fs::rename("first.onnx", "moved.onnx");
    EXPECT_TRUE(contains(errorOf([] { PhotoRecognizer::load("model.yml"); }), "first.onnx is missing"));
    EXPECT_EQ(PhotoRecognizer::load("model.yml", "moved.onnx").identify(tilted).at(0).nearest, "Bo");
    EXPECT_EQ(removeFromModelFile("model.yml", "Bo").photos, 3);
}

} // namespace
