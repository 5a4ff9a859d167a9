// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Recordings are read as a player shows them. FFmpeg's command makes them, and stands for the player.

#include "command/shell.hpp"
#include "footage.hpp"

namespace {

using namespace scenes;
using namespace xfacekit;

struct Played
{
    Footage images;
    std::vector<double> times;
    std::string damage;
};

Played play(const std::string& file, bool colour = false)
{
    SourceOptions options;
    options.colour = colour;
    VideoSource video(file, options);
    EXPECT_FALSE(video.isLive());
    Played played;
    while (const std::optional<Frame> frame = video.read())
    {
        played.images.push_back(frame->image);
        played.times.push_back(frame->seconds);
    }
    played.damage = video.damage();
    return played;
}

void ffmpeg(const std::string& arguments)
{
    output("ffmpeg -nostdin -v error -y " + arguments);
}

double meanDifference(const cv::Mat& a, const cv::Mat& b)
{
    return a.size() != b.size() ? 255 : cv::norm(a, b, cv::NORM_L1) / (a.total() * a.channels());
}

const std::string kPattern = "-f lavfi -i testsrc2=size=160x120:rate=10:duration=4 ";

using Recordings = InScratchFolder;

TEST_F(Recordings, AreTurnedAndMirroredAsTheirMatrixSays)
{
    const cv::Mat stored = draw({{0, 5, {60, 65}}});
    const std::string plain = readBytes(writeVideo("plain.mov", {stored}));
    for (int turns = 0; turns < 4; ++turns)
    {
        for (const int mirror : {1, -1})
        {
            // The track header's matrix takes (x, y) to (ax + cy, bx + dy).
            const int cosine = (1 - turns) * (1 - turns % 2);
            const int sine = (2 - turns) * (turns % 2);
            std::string bytes = plain;
            for (const auto& [at, value] :
                 {std::pair(0, cosine * mirror), {4, sine}, {12, -sine * mirror}, {16, cosine}})
                bytes.replace(bytes.find("tkhd") + 44 + at, 2,
                              {static_cast<char>(value < 0 ? -1 : 0), static_cast<char>(value)});
            cv::Mat shown = stored.clone();
            for (int turn = 0; turn < turns; ++turn)
                cv::rotate(shown.clone(), shown, cv::ROTATE_90_CLOCKWISE);
            if (mirror < 0)
                cv::flip(shown, shown, 1);
            EXPECT_LT(meanDifference(play(writeBytes("turned.mov", bytes)).images.at(0), shown), 4)
                << turns << " turns, mirror " << mirror;
        }
    }
}

TEST_F(Recordings, HaveSquarePixelsAndThePlayersColours)
{
    ffmpeg(kPattern +
           "-frames 1 -vf scale=80:120:out_color_matrix=bt709,setsar=2 -colorspace bt709 wide.mp4 " +
           "-frames 1 -pix_fmt yuv420p10le -c:v ffv1 deep.mkv -frames 1 -c:v mjpeg -q 2 full.avi");
    for (const std::string file : {"wide.mp4", "deep.mkv", "full.avi"})
    {
        ffmpeg("-i " + file + " -vf scale=160:120 -pix_fmt bgr24 shown.bmp");
        EXPECT_LT(meanDifference(play(file, true).images.at(0), cv::imread("shown.bmp")), 4) << file;
    }
}

TEST_F(Recordings, MayHaveAnyName)
{
    for (const std::string name : {"door-10:30:00", "rtsp:door", "100%d", "-", "0", "李 雷?#", "a:b@c"})
    {
        fs::rename(writeVideo(name + ".mp4", standing(0, 2)), name);
        EXPECT_EQ(play(name).images.size(), 2U) << name;
        EXPECT_EQ(withoutSecrets(name), name);
    }
}

TEST_F(Recordings, KeepTheTimesThatTheyWereWrittenWith)
{
    const std::vector<double> times = {0, 0.1, 0.2, 2.5, 2.6, 9};
    for (const std::string file : {"a.mp4", "a.mkv", "a.avi", "a.webm"})
    {
        VideoRecorder recorder(file, false);
        for (const double seconds : times)
            recorder.write({cv::Mat(49, 65, CV_8UC3, cv::Scalar::all(20 * seconds)), 1e9 + seconds}, 10);
        recorder.close();
        const Played played = play(file);
        ASSERT_EQ(played.times.size(), times.size()) << file;
        EXPECT_LT(cv::norm(played.times, times, cv::NORM_INF), 0.002) << file;
        EXPECT_EQ(played.damage, "") << file;
        EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    }
}

TEST_F(Recordings, ThatWereJoinedHaveTimesThatOnlyRise)
{
    ffmpeg(kPattern + "-c:v libx264 part.ts");
    const Played played = play(writeBytes("joined.ts", readBytes("part.ts") + readBytes("part.ts")));
    ASSERT_EQ(played.times.size(), 80U);
    EXPECT_NEAR(played.times[0], 0, 0.01);
    EXPECT_NEAR(played.times[79], 7.9, 0.01);
}

TEST_F(Recordings, ThatAreWholeAreNotReported)
{
    ffmpeg(kPattern + "-f lavfi -i sine=duration=7 a.mp4 a.mkv a.avi a.ts a.flv a.wmv -an a.h264 a.mjpeg -an "
                      "-f avi - >a.piped");
    for (const std::string ending : {"mp4", "mkv", "avi", "ts", "flv", "wmv", "h264", "mjpeg", "piped"})
    {
        const Played played = play("a." + ending);
        EXPECT_EQ(played.images.size(), 40U) << ending;
        EXPECT_EQ(played.damage, "") << ending;
    }
}

TEST_F(Recordings, ThatAreCutShortOrDamagedArePlayedAndReported)
{
    ffmpeg(kPattern + "-g 5 -movflags faststart a.mp4 -g 5 -cluster_time_limit 400 a.mkv -c:v mjpeg a.avi " +
           "-g 5 -c:v libx264 a.flv");
    for (const std::string file : {"a.mp4", "a.mkv", "a.avi", "a.flv"})
    {
        std::string bytes = readBytes(file);
        const Played cut = play(writeBytes("cut-" + file, bytes.substr(0, bytes.size() / 2)));
        EXPECT_TRUE(contains(cut.damage, "cut short")) << file;
        EXPECT_GT(cut.images.size(), 10U) << file;

        const size_t hole = bytes.size() / 20;
        const Played holed =
            play(writeBytes("holed-" + file, bytes.replace(bytes.size() / 2, hole, hole, 0)));
        EXPECT_TRUE(contains(holed.damage, "damaged")) << file;
        EXPECT_GT(holed.times.back(), 3.5) << file;
    }
}

TEST_F(Recordings, TellWhenTheyBegan)
{
    ffmpeg(kPattern + "-t 0.2 -metadata creation_time=2025-03-31T08:30:00Z dated.mp4 -t 0.2 plain.mp4");
    EXPECT_EQ(VideoSource("dated.mp4").startTime(), 1743409800);
    EXPECT_EQ(VideoSource("plain.mp4").startTime(), std::nullopt);
}

TEST_F(Recordings, ThatAreNoneAreRefusedWithTheCause)
{
    ffmpeg("-f lavfi -i sine=duration=1 song.mp4");
    const auto refusal = [](const std::string& file) { return errorOf([&] { VideoSource video(file); }); };
    EXPECT_EQ(refusal("song.mp4"), "song.mp4: it holds no video");
    EXPECT_EQ(refusal(writeBytes("notes.txt", std::string(9000, 'a'))), "notes.txt: it holds no video");
    EXPECT_TRUE(contains(refusal(writeBytes("empty.mp4", "")), "empty.mp4: it is damaged, or is no video"));
    EXPECT_TRUE(contains(refusal("unheard://door"), "does not know its protocol"));
    EXPECT_EQ(refusal("gone.mp4"), "gone.mp4: No such file or directory");
    EXPECT_EQ(refusal("."), ".: Is a directory");
    EXPECT_TRUE(
        contains(errorOf([] { writeVideo("out.doc", standing(0, 1)); }), "no video with that ending"));
    EXPECT_FALSE(fs::exists("out.doc"));
}

} // namespace
