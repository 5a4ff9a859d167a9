// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// From photos to names: enrolling, naming and model files.

#include "kit/scenes.hpp"
#include "xfacekit/model_file.hpp"

#include <opencv2/xface.hpp>

namespace {

using namespace scenes;
using namespace xfacekit;

const FinderOptions kCropped{true, ""};

/// Ann, Bo and Cy are persons 0 to 2, with three photos each in the folder "people".
class Pipeline : public InScratchFolder
{
protected:
    static PhotoRecognizer enrolled(const FinderOptions& options = {})
    {
        writePerson("people/Ann", 0);
        writePerson("people/Bo", 1);
        writePerson("people/Cy", 2);
        PhotoRecognizer model(kDefaultAlgorithm, options);
        model.enrol(listPhotos("people"));
        return model;
    }

    static std::string namesIn(const PhotoRecognizer& model, const cv::Mat& photo)
    {
        return namesOf(model.identify(photo));
    }

    static std::string namesOf(const std::vector<Match>& faces)
    {
        std::string names;
        for (const Match& face : faces)
            names += face.accepted ? face.nearest : "?";
        return names;
    }

    static std::string roll(const PhotoRecognizer& model)
    {
        std::string text;
        for (const Person& person : model.people())
            text += cv::format("%d=%s*%d ", person.label, person.name.c_str(), person.photos);
        return text;
    }
};

TEST_F(Pipeline, NamesTiltedHeadsAndTurnsAStrangerAway)
{
    const PhotoRecognizer model = enrolled();
    EXPECT_EQ(namesIn(model, draw({{0, 5, {90, 100}, 1.4F, 20}, {2, 5, {270, 100}, 1, -20}}, kWide)),
              "AnnCy");
    EXPECT_EQ(namesIn(model, portrait(kStranger, 0)), "?");
    EXPECT_TRUE(model.verify(model.finder().find(portrait(1, 5)), "Bo").accepted);
    EXPECT_FALSE(model.verify(model.finder().find(portrait(1, 5)), "Cy").accepted);
}

TEST_F(Pipeline, PlacesAFaceInASideways48MegapixelPhoto)
{
    const cv::Mat small = draw({{1, 5, {100, 300}}}, {300, 400});
    cv::Mat stored;
    cv::rotate(small, stored, cv::ROTATE_90_COUNTERCLOCKWISE);
    cv::resize(stored, stored, {8000, 6000});
    const PhotoRecognizer model = enrolled();
    const auto faces = model.match(
        model.finder().findInFile(writeBytes("big.JPG", withOrientation(encode(".jpg", stored), 6))));
    ASSERT_EQ(namesOf(faces), "Bo");
    const cv::Rect box = model.identify(small).at(0).box;
    EXPECT_LT(cv::norm(faces[0].box.tl() - box.tl() * 20), 0.1 * 20 * box.width);
    EXPECT_NEAR(faces[0].box.width, box.width * 20, 0.15 * 20 * box.width);
}

TEST_F(Pipeline, EnrolsTheRightFaceBesideALargerBystander)
{
    writeImage("people/Ann/party.png", draw({{kStranger, 0, {100, 100}, 1.6F}, {0, 3, {280, 100}}}, kWide));
    const PhotoRecognizer model = enrolled();
    EXPECT_EQ(roll(model), "0=Ann*4 1=Bo*3 2=Cy*3 ");
    EXPECT_EQ(namesIn(model, portrait(kStranger, 0)), "?");
}

TEST_F(Pipeline, KnowsAnEnrolledPersonInACrowdAndReportsANewOne)
{
    PhotoRecognizer model = enrolled();
    const cv::Mat crowd = draw({{kStranger, 0, {100, 100}, 1.3F}, {1, 3, {280, 100}}}, kWide);
    writeImage("more/Bo/crowd.png", crowd);
    writeImage("more/Di/crowd.png", crowd);
    writeImage("more/Ed/others.png", crowd);
    writePerson("more/Ed", 4);
    writePerson("more/Flo", 5);
    writePerson("more/Gus", 6);
    const Enrolment result = model.enrol(listPhotos("more"));
    EXPECT_EQ(roll(model), "0=Ann*3 1=Bo*4 2=Cy*3 4=Ed*3 5=Flo*3 6=Gus*3 ");
    ASSERT_EQ(result.skipped.size(), 2U);
    EXPECT_EQ(result.skipped[0].reason, "2 faces, and it is not clear which is Di");
    EXPECT_EQ(namesIn(model, portrait(kStranger, 0)), "?");
}

TEST_F(Pipeline, KeepsAListsLabelsWhereTheyAreFree)
{
    PhotoRecognizer model = enrolled();
    writePerson("new", 3);
    model.enrol(parsePhotoList("0.png;1;Di\n1.png;40;Ed\n2.png;7;Cy", "new"));
    EXPECT_EQ(roll(model), "0=Ann*3 1=Bo*3 2=Cy*4 40=Ed*1 41=Di*1 ");
}

TEST_F(Pipeline, ANumberWithoutANameIsNotGuessedToBeSomebody)
{
    PhotoRecognizer model = enrolled();
    writePerson("new", 3);
    EXPECT_TRUE(contains(errorOf([&] { model.enrol(parsePhotoList("0.png;1", "new")); }),
                         "gives label 1 no name, and it is \"Bo\""));
    for (const char* row : {"0.png;7", "1.png;7"})
        model.enrol(parsePhotoList(row, "new"));
    EXPECT_EQ(roll(model), "0=Ann*3 1=Bo*3 2=Cy*3 7=7*2 ");
}

TEST_F(Pipeline, RefusesTooManyPhotosBeforeReadingAny)
{
    const PhotoList list{std::vector<NamedPhoto>(cv::face::kMaxPhotos - 8, {"gone.png", "Di", {}}), {}};
    EXPECT_TRUE(contains(errorOf([&] { enrolled().enrol(list); }), "250001 photos, past the limit"));
}

TEST_F(Pipeline, EnrolsMoreThanOneChunk)
{
    PhotoList list;
    for (int person = 0; person < 3; ++person)
        for (int photo = 0; photo < (person == 0 ? 4010 : 3); ++photo)
        {
            const std::string file = cv::format("%d/%d.png", person, photo);
            list.photos.push_back({photo < 3 ? writeImage(file, syntheticFace(person, photo)) : file,
                                   "P" + std::to_string(person),
                                   {}});
        }
    PhotoRecognizer model(kDefaultAlgorithm, kCropped);
    double share = 0;
    EXPECT_EQ(model.enrol(list, [&](double done) { share = done; }).skipped.size(), 4007U);
    EXPECT_EQ(share, 1);
    EXPECT_EQ(roll(model), "0=P0*3 1=P1*3 2=P2*3 ");
    EXPECT_EQ(loadFaces(list, model.finder()).faces.labels, (std::vector{0, 0, 0, 1, 1, 1, 2, 2, 2}));
}

TEST_F(Pipeline, TellsCroppedFacesFromWholePhotos)
{
    writePerson("whole/Ann", 0);
    writeImage("loose/Ann/0.png", syntheticFace(0, 0));
    writeImage("tight/Ann/0.png", syntheticFace(0, 0)(cv::Rect(24, 40, 44, 50)));
    EXPECT_FALSE(looksCropped(listPhotos("whole")));
    EXPECT_TRUE(looksCropped(listPhotos("loose")));
    EXPECT_TRUE(looksCropped(listPhotos("tight")));
}

TEST_F(Pipeline, AModelFileRecordsHowItsCropsWereMade)
{
    createModelFile("whole.yml", enrolled(), false);
    createModelFile("cropped.xml.gz", enrolled(kCropped), false);
    EXPECT_EQ(namesIn(PhotoRecognizer::load("whole.yml"), portrait(2, 5)), "Cy");
    EXPECT_EQ(PhotoRecognizer::load("cropped.xml.gz").identify(portrait(2, 5)).at(0).box,
              cv::Rect(0, 0, 200, 150));
    EXPECT_TRUE(contains(errorOf([] { PhotoRecognizer::load("whole.yml", "yunet.onnx"); }),
                         "not trained with YuNet"));

    changeModelFile("whole.yml", [](PhotoRecognizer& model) {
        model.recognizer()->setMetadata("xfacekit.crops", "haar-9");
    });
    EXPECT_TRUE(contains(errorOf([] { PhotoRecognizer::load("whole.yml"); }), "newer xface"));
}

TEST_F(Pipeline, AModelMadeElsewhereTakesCropsAndTurnsStrangersAway)
{
    const FaceSet faces = syntheticFaces(3, 3);
    const auto plain = cv::face::createRecognizer(kDefaultAlgorithm);
    plain->train(faces.images, faces.labels);
    plain->save("plain.yml");
    EXPECT_EQ(namesIn(PhotoRecognizer::load("plain.yml"), faces.images.back()), "2");
    EXPECT_EQ(namesIn(PhotoRecognizer::load("plain.yml"), syntheticFace(kStranger, 0)), "?");
}

TEST_F(Pipeline, WithoutAScaleTheNearestPersonIsOnlyAGuess)
{
    writePerson("people/Ann", 0);
    writePerson("people/Bo", 1);
    PhotoRecognizer model("DCV");
    model.enrol(listPhotos("people"));
    const std::vector<Face> bo = model.finder().find(portrait(1, 5));
    EXPECT_FALSE(model.threshold());
    EXPECT_EQ(model.match(bo).at(0).nearest, "Bo");
    EXPECT_EQ(namesOf(model.match(bo)), "?");
    EXPECT_TRUE(contains(errorOf([&] { model.verify(bo, "Bo"); }), "calibrate"));

    model.setThreshold(INFINITY);
    EXPECT_EQ(namesOf(model.match(bo)), "Bo");
    EXPECT_FALSE(model.accepts(DBL_MAX));
}

} // namespace
