// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "footage.hpp"
#include "xfacekit/video_faces.hpp"

#include <numeric>
#include <set>

namespace {

using namespace scenes;
using namespace xfacekit;

class VideoEnrolment : public InScratchFolder
{
protected:
    /// The people whom the chosen frames show, or the error.
    std::string chosenOf(const Footage& footage) const
    {
        const SearchedFile searched = searchVideo(writeVideo("clip.mkv", footage), model.finder());
        std::set<std::string> names;
        for (const Match& match : model.match(searched.faces))
            names.insert(match.accepted ? match.nearest : "?");
        return std::accumulate(names.begin(), names.end(), searched.error);
    }

    const PhotoRecognizer model = annBoAndCy();
};

TEST_F(VideoEnrolment, KeepsSharpFramesThatDiffer)
{
    cv::Mat blurred;
    cv::GaussianBlur(portrait(0, 2), blurred, {}, 3);
    const auto sharpnessOfChosen = [&](const Footage& footage) {
        std::vector<double> values;
        for (const Face& face : searchVideo(writeVideo("clip.mkv", footage), model.finder()).faces)
        {
            cv::Mat edges;
            cv::Laplacian(face.crop, edges, CV_32F);
            values.push_back(cv::norm(edges));
        }
        return values;
    };
    const std::vector<double> still = sharpnessOfChosen(standing(0, 20, 0));
    const std::vector<double> varied = sharpnessOfChosen(
        joined({standing(0, 9, 0), Footage(5, blurred), standing(0, 5, 1), standing(0, 5, 5)}));
    EXPECT_LE(still.size(), 3U);
    EXPECT_GT(varied.size(), still.size());
    for (const double sharpness : varied)
        EXPECT_GT(sharpness, still.at(0) * 0.6);
}

TEST_F(VideoEnrolment, LeavesOutBystanders)
{
    const cv::Size size(360, 180);
    const Head ann{0, 5, {90, 90}, 1.2F};
    EXPECT_EQ(chosenOf(Footage(10, draw({ann, {1, 5, {270, 90}, 0.8F}}, size))), "Ann");
    EXPECT_EQ(chosenOf(joined(
                  {Footage(3, draw({ann, {1, 5, {270, 90}, 1.3F}}, size)), Footage(15, draw({ann}, size))})),
              "Ann");
    EXPECT_EQ(chosenOf(joined({standing(1, 4), standing(0, 15), standing(2, 4)})), "Ann");
    EXPECT_EQ(chosenOf(Footage(10, draw({ann, {1, 5, {270, 90}, 1.2F}}, size))),
              "it shows several faces, and none stands out");
    EXPECT_EQ(chosenOf(standing(kNobody, 5)), "");
}

// Other people stand for looks of one person that are too far apart to match.
TEST_F(VideoEnrolment, TrustsEachSceneOfAMontage)
{
    EXPECT_EQ(chosenOf(joined({standing(0, 6), standing(1, 6), standing(2, 6), standing(kStranger, 6)})),
              "?AnnBoCy");
}

TEST_F(VideoEnrolment, TakesAVideoOfAnyNameAndReportsOneThatIsCutShort)
{
    const std::string video =
        readBytes(writeVideo("clip.mkv", joined({standing(0, 30, 0), standing(0, 30, 1)})));
    PhotoRecognizer door;
    EXPECT_TRUE(door.enrol(listPhotosOf("Ann", {writeBytes("clip.bin", video)})).skipped.empty());
    const Enrolment cut =
        door.enrol(listPhotosOf("Ann", {writeBytes("cut.mkv", video.substr(0, video.size() / 2))}));
    EXPECT_GT(cut.photos, 0);
    EXPECT_TRUE(contains(cut.skipped.at(0).reason, "cut short"));
}

TEST_F(VideoEnrolment, CalibratesOnEveryPasserByButTheEnrolled)
{
    Footage street;
    for (int person = 10; person < 24; person += 2)
        street = joined(
            {street, Footage(6, draw({{person, 5, {90, 90}, 1.2F}, {person + 1, 5, {270, 90}, 1.2F}}, kWide)),
             Footage(12, draw({}, kWide))});
    writeImage("ann.png", portrait(0, 0));
    PhotoRecognizer door = annBoAndCy();
    const Calibration calibration =
        door.calibrate(listPhotosOf("stranger", {writeVideo("street.mkv", street), "ann.png"}), 0.1);
    EXPECT_GE(calibration.faces, 14);
    EXPECT_EQ(calibration.skipped.at(0).reason, "it shows \"Ann\", who is enrolled");
    EXPECT_TRUE(door.identify(portrait(0, 5)).at(0).accepted);
}

TEST_F(VideoEnrolment, TellsVideosFromPhotosAndFolders)
{
    fs::create_directory("7");
    fs::create_directory("trip.mov");
    for (const char* video : {"a.MP4", "0", "rtsp://host/door"})
        EXPECT_TRUE(isVideo(video)) << video;
    for (const char* other : {"a.jpg", "7", "trip.mov"})
        EXPECT_FALSE(isVideo(other)) << other;
    EXPECT_EQ(searchVideo("gone.mp4", model.finder()).error, "No such file or directory");
}

} // namespace
