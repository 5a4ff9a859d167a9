// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The xface command and the samples, run as users run them.

#include "command/shell.hpp"
#include "video/footage.hpp"

#include <nlohmann/json.hpp>

namespace {

using namespace scenes;

class Command : public InScratchFolder
{
protected:
    static void train(const std::string& second = "李雷")
    {
        writePerson("people/Ann", 0);
        writePerson("people/" + second, 1);
        EXPECT_EQ(output("umask 0; xface train people -o m.yml"), "Enrolled 6 photos of 2 people in m.yml\n");
    }
};

TEST_F(Command, ExplainsItself)
{
    EXPECT_TRUE(contains(output("xface --version"), "xface "));
    EXPECT_TRUE(contains(output("xface --help"), "Exit codes"));
    EXPECT_TRUE(contains(output("xface identify --help"), "--annotate"));
    expectRefusal("xface", 2, "identify");
    expectRefusal("xface train people", 2, "--output");
    expectRefusal("xface train people -o m.yml --algorithm magic", 2, "L12D2PCANet");
    expectRefusal("xface identify m.yml a.jpg --threshold nan", 2, "above 0");
    expectRefusal("xface info gone.yml", 1, "gone.yml");
}

TEST_F(Command, TrainsAddsAndRemoves)
{
    train();
    writePerson("more/Cy", 2);
    writeImage("cy.png", portrait(2, 5));
    EXPECT_TRUE(contains(output("xface identify m.yml cy.png"), "cy.png: unknown (nearest "));
    EXPECT_EQ(output("xface add m.yml more"), "Enrolled 3 photos of 1 person in m.yml\n");
    EXPECT_TRUE(contains(output("xface identify m.yml cy.png"), "cy.png: Cy (distance "));
    EXPECT_TRUE(contains(output("xface verify m.yml Cy cy.png"), "cy.png shows Cy"));
    EXPECT_EQ(shell("xface verify m.yml Ann cy.png").code, 3);
    output("xface add m.yml cy.png --name Cy");

    EXPECT_EQ(output("xface remove m.yml 李雷"), "Removed 李雷 (3 photos) from m.yml\n");
    const std::string info = output("xface info m.yml");
    EXPECT_TRUE(contains(info, "     0       3  Ann\n     2       4  Cy\n"));
    EXPECT_TRUE(contains(info, "Instruction set: "));
    EXPECT_EQ(fs::status("m.yml").permissions(), fs::perms::owner_read | fs::perms::owner_write);

    output("xface remove m.yml Ann && xface remove m.yml Cy");
    expectRefusal("xface identify m.yml cy.png", 1, "nobody is enrolled");
    EXPECT_TRUE(contains(output("xface add m.yml more && xface identify m.yml cy.png"), "cy.png: Cy"));
}

TEST_F(Command, LeavesTheModelAloneWhenItRefuses)
{
    train();
    const std::string before = readBytes("m.yml");
    writeImage("blank/Cy/wall.png", draw({}));
    expectRefusal("xface train people -o m.yml", 1, "m.yml exists");
    expectRefusal("xface train blank -o m.yml --force", 1, "wall.png: no face found");
    expectRefusal("xface train people -o gone/m.yml", 1, "gone/m.yml': No such file");
    expectRefusal("xface add m.yml blank", 1, "no photo can be enrolled");
    expectRefusal("xface add m.yml people/Ann", 1, "give their name (--name");
    expectRefusal("cp -r people/Ann blank/Cy/holiday; cp people/Ann/* blank/Cy; xface add m.yml blank/Cy", 1,
                  "give their name (--name");
    expectRefusal("xface add m.yml people/Ann/0.png", 1, "give their name (--name");
    expectRefusal("xface train people -o 'm.yml?base64' --force", 1, "leave out \"?base64\"");
    expectRefusal("ln -s gone l.yml; xface train people -o l.yml --force", 1,
                  "link to a file that does not exist");
    fs::remove("l.yml");
    expectRefusal("xface verify m.yml Ann gone.png", 1, "xface: gone.png: No such file");
    expectRefusal("xface remove m.yml An", 1, "nobody named \"An\"");
    expectRefusal("xface verify m.yml Ann blank/Cy/wall.png", 1, "no face found");
    EXPECT_EQ(readBytes("m.yml"), before);

    output("chmod 644 m.yml; xface train people -o m.yml --force --algorithm dci --cropped");
    EXPECT_TRUE(contains(output("xface info m.yml"), "DCI"));
    EXPECT_EQ(output("ls -A; ls -l m.yml | cut -c1-10"),
              output("printf '%s\\n' .err .out blank m.yml people -rw-------"));
}

TEST_F(Command, KeepsOneNameForOneFace)
{
    train();
    const std::string before = readBytes("m.yml");
    writeImage("more/Anne/0.png", portrait(0, 5));
    expectRefusal("xface add m.yml more", 1, R"("Anne" passes for "Ann")");
    EXPECT_EQ(readBytes("m.yml"), before);

    writePerson("more/Cy", 2);
    EXPECT_EQ(output("xface add m.yml more"), "Enrolled 3 photos of 1 person in m.yml; skipped 1\n");
    EXPECT_EQ(output("xface add m.yml more/Anne --name Anne --twins"),
              "Enrolled 1 photo of 1 person in m.yml\n");

    EXPECT_EQ(shell("cp -r more/Cy people; xface train people -o m.yml --force").err, "");
    expectRefusal("cp -r more/Anne people; xface train people -o m.yml --force", 0,
                  R"("Ann" and "Anne" may be one person)");
}

TEST_F(Command, EnrolsAVideoInAnEmptyModel)
{
    writeVideo("ann.avi", joined({standing(0, 5, 0), standing(0, 5, 1), standing(0, 5, 2)}));
    writeImage("ann.png", portrait(0, 5));
    output("xface train -o m.yml && xface add m.yml ann.avi --name Ann");
    expectRefusal("xface add m.yml ann.avi", 1, "give their name (--name");
    EXPECT_TRUE(contains(output("xface identify m.yml ann.png"), "ann.png: Ann"));
    expectRefusal("xface train -o m.yml --force", 2, "PHOTOS");
}

TEST_F(Command, NamesNobodyWithoutAScaleUntilItIsCalibrated)
{
    output("xface synthesize others --people 44 --photos 5; mkdir few; mv others/person_0000[0-3] few");
    expectRefusal("xface train few -o m.yml --cropped --algorithm DCV", 0, "xface calibrate");
    const std::string identify = "xface identify m.yml few/person_00001/000.png";
    EXPECT_TRUE(contains(output(identify), "unknown (nearest person_00001"));
    EXPECT_TRUE(contains(output(identify + " --threshold inf"), ": person_00001"));
    expectRefusal("xface verify m.yml person_00001 few/person_00001/000.png", 1, "xface calibrate");

    expectRefusal("xface calibrate m.yml", 2, "PHOTOS or --forget");
    expectRefusal("xface calibrate m.yml others --rate 5", 2, "between 0 and 1");
    expectRefusal("xface calibrate m.yml gone", 1, "gone: No such file");
    expectRefusal("xface calibrate m.yml others/person_00005", 1, "100");
    EXPECT_EQ(output("xface calibrate m.yml others"), "Calibrated m.yml on 200 faces of strangers\n");
    EXPECT_TRUE(contains(output("xface info m.yml"), "Background:      200 faces"));
    EXPECT_TRUE(contains(output(identify), ": person_00001"));

    EXPECT_EQ(output("xface calibrate m.yml --forget"), "Removed 200 faces of strangers from m.yml\n");
    EXPECT_TRUE(contains(output("xface info m.yml"), "Background:      none"));
    EXPECT_TRUE(contains(output(identify), "unknown"));
}

TEST_F(Command, WorksWithAPretrainedNetworkThatMoves)
{
    writePerson("people/Ann", 0);
    writePerson("people/Bo", 1);
    expectRefusal("xface train people -o m.yml --network net.onnx", 1, "net.onnx");
    expectRefusal("xface train people -o m.yml --network net.onnx --algorithm DCI", 2, "excludes");
    if (std::getenv("XFACE_TEST_NETWORK") == nullptr)
        GTEST_SKIP() << "XFACE_TEST_NETWORK does not name an ONNX face network";

    output("cp \"$XFACE_TEST_NETWORK\" net.onnx && xface train people -o m.yml --network net.onnx");
    EXPECT_TRUE(contains(output("xface evaluate people --network net.onnx --algorithms LBPH"), "\n| net "));
    const std::string identify = "xface identify m.yml people/Bo/0.png";
    EXPECT_TRUE(contains(output(identify), ": Bo"));
    expectRefusal("mv net.onnx moved.onnx; " + identify, 1, "net.onnx");
    EXPECT_TRUE(contains(output(identify + " --network moved.onnx"), ": Bo"));
    // Field 15 of an ONNX file is free, so this makes a sound network with another checksum.
    output(R"(cp moved.onnx other.onnx && printf '\170\001' >>other.onnx)");
    expectRefusal(identify + " --network other.onnx", 1, "other.onnx' is another network");
    expectRefusal("cp moved.onnx net.onnx; " + identify + " --network other.onnx", 1,
                  "differs from the model's");
    output("rm net.onnx");
    writeVideo("bo.avi", standing(1, 10, 0));
    output("xface watch m.yml bo.avi --start 2025-03-31T08:30 --log seen.csv --network moved.onnx");
    EXPECT_TRUE(contains(output("xface attendance m.yml seen.csv --network moved.onnx"), "Ann,absent"));
    output("xface add m.yml people/Bo --name Bo --network moved.onnx && " + identify);
    EXPECT_TRUE(contains(output("mv moved.onnx again.onnx && xface info m.yml --network again.onnx"), "Ann"));
    EXPECT_FALSE(
        contains(output("xface remove m.yml Ann --network again.onnx >log && xface info m.yml"), "Ann"));
}

TEST_F(Command, ShowsNoPasswordOfAnAddressInTheWrongPlace)
{
    output("xface train -o m.yml");
    for (const std::string use :
         {"identify m.yml $U", "verify m.yml Bo $U", "train $U -o new.yml", "info m.yml $U",
          "attendance m.yml $U", "add --name Bo $U m.yml", "calibrate $U m.yml", "watch $U m.yml"})
    {
        const std::string said = output("U=rtsp://ann:secret@127.0.0.1:1/door; ! xface " + use + " 2>&1");
        EXPECT_TRUE(contains(said, "address") && !contains(said, "secret")) << said;
    }
}

TEST_F(Command, PointsOutWholePhotosGivenToAModelOfCrops)
{
    output("xface synthesize faces --people 4 --photos 3 && xface train faces -o m.yml --guess-cropped");
    writeImage("whole.png", portrait(0, 5));
    EXPECT_TRUE(contains(shell("xface identify m.yml whole.png").err, "look like whole photos"));
    EXPECT_EQ(shell("xface identify m.yml faces").err, "");
}

TEST_F(Command, SeesNoFaceInABlankCrop)
{
    output("xface synthesize faces --people 3 --photos 3");
    cv::Mat image = cv::Mat::zeros(112, 92, CV_8U);
    writeImage("faces/person_00000/black.png", image);
    image(cv::Rect(40, 40, 3, 3)) = 1;
    writeImage("faces/person_00000/specks.png", image);
    EXPECT_EQ(shell("xface train faces -o m.yml --cropped").err,
              "skipped faces/person_00000/black.png: no face found\n"
              "skipped faces/person_00000/specks.png: no face found\n");

    // This has contrast, so only the recognizer can tell that it is blank.
    image.rowRange(0, 56) = 9;
    writeImage("shade.png", image);
    for (const std::string file : {"faces/person_00000/black.png", "shade.png"})
    {
        EXPECT_EQ(output("xface identify m.yml " + file), file + ": no face found\n");
        EXPECT_EQ(output("xface identify m.yml --json " + file),
                  R"({"file":")" + file + "\",\"faces\":[]}\n");
        expectRefusal("xface verify m.yml person_00000 " + file, 1, "no face found");
    }
}

TEST_F(Command, ReportsBadFilesAndGoesOn)
{
    writePerson("people/Ann", 0);
    writeBytes("people/Ann/Thumbs.db", "x");
    writeBytes("people/Ann/cut.jpg", encode(".jpg", portrait(0, 3)).substr(0, 999));
    writeImage("people/Ann/wall.png", draw({}));
    const Outcome trained = shell("xface train people -o m.yml");
    EXPECT_EQ(trained.code, 0);
    EXPECT_EQ(trained.err, "skipped people/Ann/cut.jpg: the JPEG file is cut short\n"
                           "skipped people/Ann/wall.png: no face found\n");
    const Outcome identified = shell("xface identify m.yml people");
    EXPECT_EQ(identified.code, 4);
    EXPECT_TRUE(contains(identified.out, "people/Ann/wall.png: no face found"));
}

TEST_F(Command, IdentifiesAsJsonAndAnnotatesWithoutOverwriting)
{
    train("李 \"雷\"");
    writeImage("two.jpg", draw({{1, 5, {90, 100}, 1.4F}, {kStranger, 0, {270, 100}}}, {360, 200}));
    writeImage("wall.png", draw({}));
    const std::string original = readBytes("two.jpg");
    std::istringstream lines(output("xface identify m.yml two.jpg wall.png --json --annotate ."));
    std::string line;
    std::getline(lines, line);
    const nlohmann::json faces = nlohmann::json::parse(line).at("faces");
    ASSERT_EQ(faces.size(), 2U);
    EXPECT_EQ(faces[0].at("name"), "李 \"雷\"");
    EXPECT_TRUE(faces[1].at("name").is_null());
    EXPECT_TRUE(faces[1].at("nearest").is_string());
    EXPECT_GE(faces[1].at("distance"), 50);
    const std::vector<int> box = faces[0].at("box");
    EXPECT_TRUE(cv::Rect(box.at(0), box.at(1), box.at(2), box.at(3)).contains(cv::Point(90, 100)));
    std::getline(lines, line);
    EXPECT_EQ(line, R"({"file":"wall.png","faces":[]})");

    EXPECT_EQ(readBytes("two.jpg"), original);
    EXPECT_EQ(
        output("umask 0; xface identify m.yml two.jpg --annotate a/b >&2; ls -ld a a/b a/b/* | cut -c1-10"),
        "drwx------\ndrwx------\n-rw-------\n");
    const auto edge = cv::imread("two-2.jpg").at<cv::Vec3b>(box[1] + box[3] / 2, box[0]);
    EXPECT_GT(edge[1], edge[2] + 40);
    EXPECT_TRUE(contains(output("xface identify m.yml two.jpg --smallest-face 400"), "no face found"));
    for (const std::string threshold : {"1e9", "inf"})
        EXPECT_FALSE(contains(output("xface identify m.yml two.jpg --threshold " + threshold), "unknown"));
}

#ifdef __x86_64__
TEST_F(Command, RunsNoKernelThatLacksAFeature)
{
    output("xface train -o m.yml");
    for (const std::string feature : {"FMA3", "FP16", "POPCNT", "AVX"})
        EXPECT_TRUE(contains(output("OPENCV_CPU_DISABLE=" + feature + " xface info m.yml"),
                             "Instruction set: SSE4.1"));
}
#endif

TEST_F(Command, PrintsNoControlCharacters)
{
    train("a\x1B\xC2\x9B\xE2\x80\xA8\xC2\xA9z");
    EXPECT_TRUE(contains(output("xface info m.yml"), "a???\xC2\xA9z"));
}

TEST_F(Command, DeletesWhatAKilledTrainingLeft)
{
    train();
    for (const char* next : {"xface train people -o m.yml --force", "xface remove m.yml Ann"})
    {
        shell("ulimit -c 0; ulimit -f 8; xface train people -o m.yml --force");
        ASSERT_EQ(shell("ls -A .xface-draft-*").code, 0);
        output(next);
        EXPECT_NE(shell("ls -A .xface-draft-*").code, 0) << next;
    }
}

TEST_F(Command, ChangesMadeAtOnceAllLast)
{
    train();
    writePerson("new", 2);
    output("for n in 1 2 3 4 5 6; do xface add m.yml new --twins --name P$n & done; xface remove m.yml Ann; "
           "wait");
    EXPECT_TRUE(contains(output("xface info m.yml"), "21 photos of 7 people"));
    EXPECT_EQ(output("for n in 1 2 3; do xface train people -o raced.yml & done; wait"),
              "Enrolled 6 photos of 2 people in raced.yml\n");
}

using Samples = InScratchFolder;

TEST_F(Samples, RunOnCroppedFaces)
{
    output("xface synthesize faces --people 4 --photos 6");
    expectRefusal("xface synthesize faces", 1, "not empty");
    EXPECT_TRUE(contains(output("facerec_swap faces | tail -n 1"), "16 of 16 right"));
    EXPECT_EQ(output("facerec_save_load faces m.yml"), "Before the update, person_00003 is a stranger\n"
                                                       "After the update, person_00003 is person_00003\n");
    output("facerec_filters faces learned.png");
    EXPECT_EQ(cv::imread("learned.png").size(), cv::Size(800, 500));
}

} // namespace
