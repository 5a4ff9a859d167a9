// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Folders, list files and photo files, as people keep them.

#include "kit/scenes.hpp"
#include "xfacekit/photo_file.hpp"
#include "xfacekit/photo_list.hpp"

#include <sys/stat.h>

#include <iomanip>

namespace {

using namespace scenes;
using namespace std::string_literals;
using namespace xfacekit;

std::string describe(const PhotoList& list)
{
    std::string text;
    for (const NamedPhoto& photo : list.photos)
        text += photo.file + '=' + photo.name + (photo.label ? '#' + std::to_string(*photo.label) : "") + '|';
    return text;
}

std::string parsed(const std::string& text)
{
    return describe(parsePhotoList(text, "d"));
}

TEST(ListFile, GivesTheSameInEveryUsualForm)
{
    for (const char* text : {
             "a/1.jpg;7;Zoë\nb/1.PNG;3;李雷\na/2.jpg;7;Zoë\n",
             "a/1.jpg;7\nb/1.PNG;3;李雷\na/2.jpg;7;Zoë",
             "a/1.jpg,7,Zoë\r\n\r\nb/1.PNG,3,李雷\r\n,,\r\na/2.jpg,7,Zoë,,\r\n",
             "a/1.jpg\t7\tZoë\rb/1.PNG\t3\t李雷\ra/2.jpg\t7\r",
             "\xEF\xBB\xBF"
             "a/1.jpg;7;Zoë\nb/1.PNG;3;李雷\na/2.jpg;7\n",
             "\xEF\xBB\xBF"
             "path;label;name\n\"a/1.jpg\";\"7\";\"Zoë\"\n b/1.PNG ; 3 ; \"李雷\" \na/2.jpg;7\n",
             "Our club\n\nBild;Nr.;Person\na\\1.jpg;07;Zoe\xCC\x88\n# a "
             "note\nb\\1.PNG;3.0;李雷\na\\2.jpg;7\n",
             "Name,Room,File,ID\nZoë,1,a/1.jpg,7\n李雷,2,b/1.PNG,3\nZoë,1,a/2.jpg,7\n",
             "Full name,Employee ID,Photo\n# staff\nZoë,7,a/1.jpg\n李雷,3,b/1.PNG\nZoë,7,a/2.jpg\n",
         })
        EXPECT_EQ(parsed(text), "d/a/1.jpg=Zoë#7|d/a/2.jpg=Zoë#7|d/b/1.PNG=李雷#3|") << text;
}

TEST(ListFile, KeepsPunctuationInPathsAndNames)
{
    EXPECT_EQ(parsed("a,b.jpg;1;Smith, Jo, Jr."), "d/a,b.jpg=Smith, Jo, Jr.#1|");
    EXPECT_EQ(parsed("a;b.jpg,1,\"Jo \"\"Ace\"\", Jr.\""), "d/a;b.jpg=Jo \"Ace\", Jr.#1|");
    EXPECT_EQ(parsed("a.jpg;1.2E+01;Jo\xC2\xA0Li"), "d/a.jpg=Jo Li#12|");
    EXPECT_EQ(parsed("/x/subject01.happy;0"), "/x/subject01.happy=0#0|");
    EXPECT_EQ(parsed("a.jpg;Ann\nb.jpg;20230012345"), "d/a.jpg=Ann|d/b.jpg=20230012345|");
}

TEST(ListFile, TakesLabelsThatAreText)
{
    EXPECT_EQ(parsed("a.jpg;E17\nb.jpg;E17;Ann"), "d/a.jpg=Ann|d/b.jpg=Ann|");
    EXPECT_EQ(parsed("photo,id,name\na.jpg,alee,Ann"), "d/a.jpg=Ann|");
    EXPECT_EQ(parsed("a.jpg;007\nb.jpg;7"), "d/a.jpg=007#7|d/b.jpg=007#7|");
}

TEST(ListFile, ReadsLabelsWithThousands)
{
    for (const std::string label : {"1,001", "1.001", "1 001", "1\u00A0001", "1'001"})
        EXPECT_EQ(parsed("a.jpg;" + label), "d/a.jpg=1001#1001|");
}

TEST(ListFile, ReportsRowsThatNameNobody)
{
    const PhotoList list = parsePhotoList("a.jpg;1;#N/A\nb.jpg\n;2\nc.jpg;NaN", "d");
    EXPECT_EQ(describe(list), "d/a.jpg=1#1|");
    ASSERT_EQ(list.skipped.size(), 3U);
    EXPECT_TRUE(contains(list.skipped[0].reason, "line 2"));
}

TEST(ListFile, RefusesWhatIsAmbiguous)
{
    const std::pair<std::string, const char*> cases[] = {
        {"a.jpg;1;Ann\n\nb.jpg;1;Bo", "line 3: label 1 is both \"Ann\" and \"Bo\""},
        {"a.jpg;1;Ann\nb.jpg;2;Ann", "line 2: \"Ann\" has both label 1 and label 2"},
        {"a.jpg;E1;Ann\nb.jpg;E2;Ann", "line 2: \"Ann\" has both label E1 and label E2"},
        {"a.jpg;20230012345;Ann\nb.jpg;20230012346;Ann", "line 2: \"Ann\" has both"},
        {"a.jpg;2.023E+11", "line 1: a spreadsheet has rounded the label"},
        {"a.jpg,Lee, Ann", "line 1: either \"Lee\" or \"Ann\" may be the name"},
        {"photo,employee,department\na.jpg,Ann,Sales", "line 2: either \"Ann\" or \"Sales\""},
        {"a.jpg;7.000", "line 1: the label 7.000 may have decimals or thousands"},
        {"a.jpg;2,02E+11", "has rounded"},
        {"a.jpg;2E+07", "has rounded"},
        {"path,label,split\na.jpg,Ann,train", "line 2: either \"Ann\" or \"train\""},
        {"a.jpg;-1", "line 1: the label -1"},
        {"a.jpg;1;\"Ann\nb.jpg;2", "line 1: a quote is not closed"},
        {"a.jpg,1,Smith, Jo", "line 1: more than 3 cells"},
        {"a.jpg;1;Zo\xEB", "UTF-8"},
        {"a\0.\0j\0p\0g\0;\0"s, "UTF-8"},
    };
    for (const auto& refused : cases)
        EXPECT_TRUE(contains(errorOf([&] { parsed(refused.first); }), refused.second));
}

TEST(ListFile, GivesBackAnyNameThatIsQuoted)
{
    cv::RNG random(1);
    for (int round = 0; round < 500; ++round)
    {
        std::string name = "A";
        for (int i = 0; i < 6; ++i)
            name += " ;,\t\"'#.x1"[random.uniform(0, 10)];
        name += 'z';
        const char delimiter = ";,\t"[round % 3];
        std::ostringstream text;
        text << "a.jpg" << delimiter << 4 << delimiter << std::quoted(name, '"', '"');
        ASSERT_EQ(parsed(text.str()), "d/a.jpg=" + name + "#4|");
    }
}

using Folder = InScratchFolder;

TEST_F(Folder, ListsEachPersonInOrderWithoutLitter)
{
    for (const char* file : {"p/李雷/1.JPG", "p/Zoe\xCC\x88/trip/2.png", "p/Zoe\xCC\x88/1.png",
                             "p/李雷/Thumbs.db", "p/李雷/._1.JPG", "p/.DS_Store", "p/__MACOSX/x/1.jpg",
                             "p/李雷/1.AAE", "p/loose.jpg", "p/Nobody/desktop.ini"})
        writeBytes(file, "x");
    fs::create_directory_symlink("..", "p/李雷/up");

    const PhotoList list = listPhotos("p");
    EXPECT_EQ(describe(list), "p/Zoe\xCC\x88/1.png=Zoë|p/Zoe\xCC\x88/trip/2.png=Zoë|p/李雷/1.JPG=李雷|");
    ASSERT_EQ(list.skipped.size(), 2U);
    EXPECT_EQ(list.skipped[0].file, "p/Nobody");
    EXPECT_EQ(list.skipped[1].file, "p/loose.jpg");
}

TEST_F(Folder, TakesAListsPathsFromTheListsFolder)
{
    EXPECT_EQ(describe(listPhotos(writeBytes("lists/all.csv", "a.jpg;0;Ann"))), "lists/a.jpg=Ann#0|");
}

TEST_F(Folder, NamesASourceThatGivesNoPhotos)
{
    writeBytes("flat/1.jpg", "x");
    EXPECT_TRUE(contains(errorOf([] { listPhotos("flat"); }), "flat: expected a sub-folder"));
    EXPECT_TRUE(
        contains(errorOf([] { listPhotos("flat/1.jpg"); }), "flat/1.jpg: expected a folder or a list"));
    EXPECT_TRUE(
        contains(errorOf([] { listPhotos(writeBytes("notes.txt", "x")); }), "notes.txt: expected rows"));
    writeBytes("flat/holiday/2.jpg", "x");
    writeBytes("flat/holiday/3.mov", "x");
    EXPECT_TRUE(contains(errorOf([] { listPhotos("flat"); }), "give their name"));
    EXPECT_TRUE(contains(errorOf([] { listPhotos("gone"); }), "gone: No such file"));
}

using PhotoFile = InScratchFolder;

double meanDifference(const cv::Mat& a, const cv::Mat& b)
{
    return a.size() == b.size() ? cv::norm(a, b, cv::NORM_L1) / static_cast<double>(a.total()) : 255;
}

TEST_F(PhotoFile, ReadsEveryDepthAsItsEightBitGrey)
{
    const cv::Mat grey = portrait(0, 0);
    cv::Mat colour;
    cv::Mat deep;
    cv::Mat dim;
    cv::Mat floats;
    cv::cvtColor(grey, colour, cv::COLOR_GRAY2BGR);
    colour.convertTo(deep, CV_16U, 257);
    grey.convertTo(dim, CV_16U);
    grey.convertTo(floats, CV_32F, 1 / 255.0);
    for (const std::string& file :
         {writeImage("a.pgm", grey), writeImage("a.BMP", colour), writeImage("a.png", deep),
          writeImage("a.tif", deep), writeImage("dim.png", dim), writeImage("f.tif", floats),
          writeBytes("png.jpg", encode(".png", grey))})
    {
        EXPECT_EQ(meanDifference(readGreyPhoto(file).image, grey), 0) << file;
        EXPECT_EQ(meanDifference(readColourPhoto(file), colour), 0) << file;
    }
}

TEST_F(PhotoFile, HidesWhatIsTransparent)
{
    std::vector<cv::Vec4b> pixels{{10, 10, 10, 0}, {0, 0, 0, 128}, {10, 10, 10, 255}};
    const cv::Mat image(1, 3, CV_8UC4, pixels.data());
    const cv::Mat grey = readGreyPhoto(writeImage("a.png", image)).image;
    EXPECT_EQ(std::vector<uchar>(grey), (std::vector<uchar>{255, 127, 10}));
    EXPECT_EQ(readColourPhoto("a.png").at<cv::Vec3b>(0), cv::Vec3b(255, 255, 255));
}

TEST_F(PhotoFile, TurnsAPhoneJpegUpright)
{
    const cv::Mat upright = portrait(0, 0);
    for (const auto& [orientation, stored] :
         {std::pair(3, cv::ROTATE_180), {6, cv::ROTATE_90_COUNTERCLOCKWISE}, {8, cv::ROTATE_90_CLOCKWISE}})
    {
        cv::Mat sideways;
        cv::rotate(upright, sideways, stored);
        writeBytes("a.jpg", withOrientation(encode(".jpg", sideways), orientation));
        EXPECT_LT(meanDifference(readGreyPhoto("a.jpg").image, upright), 2);
        EXPECT_EQ(readColourPhoto("a.jpg").size(), upright.size());

        const Photo reduced = readGreyPhoto("a.jpg", 90);
        EXPECT_EQ(reduced.image.size(), upright.size() / 2);
        EXPECT_EQ(reduced.size, upright.size());
    }
}

TEST_F(PhotoFile, SaysWhyAFileIsOfNoUse)
{
    const auto reason = [](const std::string& file) { return errorOf([&] { readGreyPhoto(file); }); };
    ASSERT_EQ(mkfifo("pipe.jpg", 0600), 0);
    EXPECT_TRUE(contains(reason("pipe.jpg"), "not a regular file"));
    EXPECT_TRUE(contains(reason("gone.jpg"), "No such file"));
    EXPECT_TRUE(contains(reason(writeBytes("empty.jpg", "")), "empty"));
    EXPECT_TRUE(contains(reason(writeBytes("notes.jpg", "Dear diary")), "not an image"));
    EXPECT_TRUE(contains(reason(writeBytes("huge.pgm", "P5 40000 40000 255\nx")), "more pixels than"));
    EXPECT_TRUE(contains(reason(writeBytes("film.mov", std::string(2 << 20, 'x'))), "not an image"));
    EXPECT_TRUE(
        contains(reason(writeBytes("cut.png", encode(".png", portrait(0, 0)).substr(0, 900))), "damaged"));

    const std::string jpeg = encode(".jpg", portrait(0, 0));
    for (size_t size = 3; size < jpeg.size(); size += 37)
        ASSERT_TRUE(contains(reason(writeBytes("cut.jpg", jpeg.substr(0, size))), "cut short")) << size;
}

} // namespace
