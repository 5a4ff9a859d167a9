// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// watch and attendance, run as users run them.

#include "command/shell.hpp"
#include "footage.hpp"
#include "mjpeg_camera.hpp"
#include "xfacekit/model_file.hpp"
#include "xfacekit/watch.hpp"

#include <regex>

namespace {

using namespace scenes;
using namespace xfacekit;
using namespace std::chrono_literals;

const std::string kHeader = "name,first_seen,last_seen,distance,source";

Footage visitsOf(const std::vector<int>& people, int photo = 5)
{
    Footage footage;
    for (const int person : people)
        footage = joined({footage, standing(person, 5, photo), standing(kNobody, 15)});
    return footage;
}

/// The log with each distance as D.
std::string logged(const std::string& file)
{
    return std::regex_replace(readBytes(file), std::regex(R"(,-?\d+\.\d,)"), ",D,");
}

class Watch : public InScratchFolder
{
protected:
    void SetUp() override
    {
        InScratchFolder::SetUp();
        const PhotoRecognizer model = annBoAndCy();
        model.recognizer()->setLabelInfo(1, "=Bo, \x1b[2J\nJr.");
        createModelFile("m.yml", model, false);
        writeVideo("in.avi", visitsOf({0, 1, kStranger}));
    }

    /// Returns the folder of each visit.
    static std::vector<std::string> saveUnknown(const Footage& footage, int most = 500)
    {
        WatchOptions options;
        options.saveUnknown = "visitors";
        options.maxUnknown = most;
        std::vector<std::string> folders;
        WatchListener listener;
        listener.onVisit = [&](const WatchedVisit& seen) { folders.push_back(seen.visit.folder); };
        watch("m.yml", {writeVideo("visits.mkv", footage)}, options, listener);
        return folders;
    }
};

TEST_F(Watch, PrintsLogsAndRecordsPrivately)
{
    EXPECT_EQ(output("umask 0; xface watch m.yml in.avi -o out.mp4 --log seen.csv"),
              "0.00 to 0.40 s: Ann\n2.00 to 2.40 s: =Bo, ?[2J?Jr.\n4.00 to 4.40 s: unknown\n");
    EXPECT_EQ(logged("seen.csv"), kHeader +
                                      "\nAnn,0.00,0.40,D,in.avi\n\"'=Bo, ?[2J?Jr.\",2.00,2.40,D,in.avi\n"
                                      ",4.00,4.40,D,in.avi\n");
    EXPECT_EQ(output("ffprobe -v error -show_entries stream=duration,nb_frames -of csv=p=0 out.mp4"),
              "6.000000,60\n");
    EXPECT_EQ(output("stat -c %a out.mp4 seen.csv"), "600\n600\n");

    const std::string log = logged("seen.csv");
    fs::resize_file("seen.csv", fs::file_size("seen.csv") - 1); // As some editors save it
    output("xface watch m.yml in.avi --log seen.csv");
    EXPECT_EQ(logged("seen.csv"), log + log.substr(log.find('\n') + 1));
}

TEST_F(Watch, RefusesWithTheCause)
{
    writeBytes("out.avi", "kept");
    expectRefusal("xface watch m.yml in.avi -o out.avi", 1, "out.avi exists");
    expectRefusal("xface watch m.yml gone.avi -o out.avi --force", 1, "gone.avi: No such file");
    EXPECT_EQ(readBytes("out.avi"), "kept");
    expectRefusal("xface watch m.yml in.avi -o ./in.avi --force", 1, "would overwrite in.avi");
    expectRefusal("xface watch m.yml in.avi --log m.yml", 1, "not a log");
    expectRefusal("ulimit -f 8; xface watch m.yml in.avi -o big.avi", 1, "big.avi: File too large");
    expectRefusal("xface watch m.yml in.avi --start 3/4/2025", 1, "of the form 2025-03-31");
    expectRefusal("xface watch m.yml in.avi in.avi --start 2025-03-31T08:00", 1, "one start for each");
    expectRefusal("xface watch rtsp://ann:madeup@127.0.0.1/door m.yml", 1, "the model's file comes before");
    createModelFile("cropped.yml", PhotoRecognizer(kDefaultAlgorithm, {true, {}}), false);
    expectRefusal("xface watch cropped.yml in.avi", 1, "cropped faces");
}

TEST_F(Watch, GoesOnAfterABadRecordingAndSaysSo)
{
    const std::string bytes = readBytes("in.avi");
    writeBytes("cut.avi", bytes.substr(0, bytes.size() * 2 / 3));
    const Outcome outcome = shell("xface watch m.yml cut.avi gone.avi in.avi");
    EXPECT_EQ(outcome.code, 4);
    EXPECT_TRUE(contains(outcome.err, "cut.avi is cut short"));
    EXPECT_TRUE(contains(outcome.err, "gone.avi: No such file"));
    EXPECT_TRUE(contains(outcome.out, "cut.avi: 0.00 to 0.40 s: Ann\n"));
    EXPECT_TRUE(contains(outcome.out, "in.avi: 4.00 to 4.40 s: unknown\n"));
}

TEST_F(Watch, LosesNothingToAClosedPipeOrAStaleDisplay)
{
    const std::string visits = output("xface watch m.yml in.avi --log whole.csv");
    output("mkfifo pipe; true <pipe & exec 3>pipe; wait; xface watch m.yml in.avi -o out.mp4 --log seen.csv "
           ">&3");
    EXPECT_EQ(logged("seen.csv"), logged("whole.csv"));
    EXPECT_EQ(output("xface watch m.yml out.mp4 | wc -l"), "3\n");
    EXPECT_EQ(output("DISPLAY=/no/such/display:0 xface watch m.yml in.avi"), visits);
}

TEST_F(Watch, OutlivesAHangUpUnderNohupAndLogsTheOpenVisitOnSigterm)
{
    // Bo's arrival puts Ann in the log, and Cy's Bo, so the shell knows how far the watch has come.
    const MjpegCamera camera([](const MjpegCamera::Client& client) {
        for (int lines = 0, sent = 0; lines < 3; std::this_thread::sleep_for(40ms))
        {
            const std::string log = readBytes("seen.csv");
            lines = static_cast<int>(std::count(log.begin(), log.end(), '\n'));
            const int person = ++sent < 35 ? 0 : fs::exists("hung-up") && sent > 80 ? 2 : 1;
            if (!client.send(encode(".jpg", portrait(person, 5))))
                return;
        }
        client.stall();
    });
    const Outcome outcome =
        shell("XFACE_SOURCE=" + camera.address("ann:madeup@") +
              " nohup xface watch m.yml --log seen.csv & "
              "await() { timeout 30 sh -c \"until grep -qs $1 seen.csv; do sleep 0.05; done\"; };"
              "await Ann; kill -HUP $!; touch hung-up; await Bo; kill $!; wait $!");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_TRUE(contains(outcome.out, ": Cy\n"));
    EXPECT_TRUE(contains(readBytes("seen.csv"), camera.address() + "\nCy,20"));
    EXPECT_FALSE(contains(outcome.out + outcome.err + readBytes("seen.csv"), "madeup"));
}

TEST_F(Watch, FollowsTheModelFileAndALogThatIsMovedAway)
{
    WatchOptions options;
    options.log = "seen.csv";
    std::string notices;
    WatchListener listener;
    listener.onNotice = [&](const std::string& notice) { notices += notice; };
    listener.onVisit = [](const WatchedVisit& seen) {
        if (seen.visit.name == "Ann")
        {
            fs::rename("seen.csv", "monday.csv");
            removeFromModelFile("m.yml", "Ann");
        }
        else
            writeBytes("m.yml", "half copied");
    };
    watch("m.yml", {writeVideo("v.mkv", visitsOf({0, 0, 2}))}, options, listener);
    EXPECT_EQ(logged("monday.csv"), kHeader + "\nAnn,0.00,0.40,D,v.mkv\n");
    EXPECT_EQ(logged("seen.csv"), kHeader + "\n,2.00,2.40,D,v.mkv\nCy,4.00,4.40,D,v.mkv\n");
    EXPECT_TRUE(contains(notices, "keeping the model as it was"));
}

TEST_F(Watch, PutsAStrangersVisitsTogetherAlsoAfterARestart)
{
    const std::vector<std::string> first = saveUnknown(visitsOf({0, kStranger, 7, kStranger}));
    ASSERT_EQ(first.size(), 4U);
    EXPECT_EQ(first[0], "");
    EXPECT_NE(first[1], first[2]);
    EXPECT_EQ(first[1], first[3]);
    EXPECT_EQ(saveUnknown(visitsOf({7})).at(0), first[2]);
    EXPECT_EQ(output("find visitors -perm /077"), "");

    fs::remove_all(first[2]);
    EXPECT_NE(saveUnknown(visitsOf({7})).at(0), first[1]);
}

TEST_F(Watch, KeepsABoundedNumberOfStrangersAndOfPictures)
{
    writeBytes("visitors/visitor-from-the-bank/1.jpg", "the user's own");
    const std::vector<std::string> folders = saveUnknown(visitsOf({6, 7, 6, 8}), 2);
    EXPECT_TRUE(fs::exists(folders.at(0)));
    EXPECT_FALSE(fs::exists(folders.at(1)));
    EXPECT_TRUE(fs::exists("visitors/visitor-from-the-bank/1.jpg"));
    saveUnknown(visitsOf(std::vector(14, 8)), 2);
    EXPECT_EQ(output("ls " + folders.at(3) + " | wc -l"), "12\n");
}

TEST_F(Watch, AVisitorIsNamedAfterwardsFromTheFolderInTheLog)
{
    output("xface watch m.yml in.avi --log seen.csv; xface watch m.yml in.avi --log seen.csv --save-unknown "
           "who");
    EXPECT_EQ(readBytes("seen.csv").rfind(kHeader + ",folder\nAnn,", 0), 0U);
    output("xface add m.yml $(tail -n 1 seen.csv | cut -d , -f 6) --name Di");
    EXPECT_TRUE(contains(output("xface watch m.yml in.avi"), "4.00 to 4.40 s: Di\n"));
}

TEST_F(Watch, RecordingsWithAStartGiveASheet)
{
    output("export TZ=EST5; ffmpeg -v error -i in.avi -t 1 -metadata creation_time=2025-04-01T13:00:00Z "
           "dated.mp4;"
           "xface watch m.yml in.avi --start '2025-03-31 08:30' --log seen.csv;"
           "xface watch m.yml dated.mp4 --log seen.csv");
    EXPECT_TRUE(contains(readBytes("seen.csv"), "Ann,2025-03-31T08:30:00-0500,"));
    output("umask 0; xface attendance m.yml seen.csv -o sheet.csv");
    EXPECT_EQ(readBytes("sheet.csv"), "date,name,status,first_seen,last_seen,visits\n"
                                      "2025-03-31,\"'=Bo, ?[2J?Jr.\",present,08:30:02,08:30:02,1\n"
                                      "2025-03-31,Ann,present,08:30:00,08:30:00,1\n"
                                      "2025-03-31,Cy,absent,,,0\n"
                                      "2025-04-01,\"'=Bo, ?[2J?Jr.\",absent,,,0\n"
                                      "2025-04-01,Ann,present,08:00:00,08:00:00,1\n"
                                      "2025-04-01,Cy,absent,,,0\n");
    EXPECT_EQ(output("stat -c %a sheet.csv"), "600\n");
    expectRefusal("xface attendance m.yml seen.csv -o seen.csv --force", 1, "would overwrite");
    expectRefusal("xface watch m.yml in.avi --log bare.csv; xface attendance m.yml bare.csv", 1,
                  "with --start");
    expectRefusal("xface attendance m.yml m.yml", 1, "not a log");
}

TEST_F(Watch, TheSampleRunsOnAVideo)
{
    writePerson("people/Ann", 0);
    EXPECT_TRUE(contains(output("facerec_video people in.avi --no_window"), "Ann from 0 to 0.4 s\n"));
}

} // namespace
