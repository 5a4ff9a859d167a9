// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "footage.hpp"
#include "xfacekit/video_faces.hpp"

namespace {

using namespace scenes;
using namespace xfacekit;

class VideoEnrolment : public InScratchFolder
{
protected:
    /// Who each chosen frame shows, or the error.
    std::string chosenOf(const Footage& footage) const
    {
        const SearchedFile searched = searchVideo(writeVideo("clip.mkv", footage), model.finder());
        std::string names = searched.error;
        for (const Match& match : model.match(searched.faces))
            names += match.accepted ? match.nearest : "?";
        return names;
    }

    const PhotoRecognizer model = annBoAndCy();
};

TEST_F(VideoEnrolment, KeepsSharpFramesThatDiffer)
{
    cv::Mat blurred;
    cv::GaussianBlur(portrait(0, 2), blurred, {}, 3);
    EXPECT_EQ(chosenOf(standing(0, 20)), "Ann");
    EXPECT_EQ(chosenOf(joined({standing(0, 9, 0), Footage(5, blurred), standing(0, 5, 5)})), "AnnAnn");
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
