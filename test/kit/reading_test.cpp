// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Folders and list files, as people keep them.

#include "kit/scenes.hpp"
#include "xfacekit/photo_list.hpp"
#include "xfacekit/utf8_path.hpp"

#include <iomanip>

namespace {

using namespace scenes;
using namespace std::string_literals;
using namespace xfacekit;

std::string slashed(const std::string& file)
{
    return utf8Path(file).generic_string();
}

std::string describe(const PhotoList& list)
{
    std::string text;
    for (const NamedPhoto& photo : list.photos)
        text += slashed(photo.file) + '=' + photo.name +
                (photo.label ? '#' + std::to_string(*photo.label) : "") + '|';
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

TEST(ListFile, TakesLineBreaksInQuotedCells)
{
    EXPECT_EQ(parsed("path,name,note\na.jpg,\"Ann\r\nLee\",\"replaces\nold.jpg\"\nb.jpg,Bo,\"\n\n\""),
              "d/a.jpg=Ann Lee|d/b.jpg=Bo|");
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
        {"a.jpg;1;\"Ann\nb.jpg;2;\"Bo\"\nc.jpg;3", "line 1: a quote is not closed"},
        {"\"Our\" club\na.jpg;1;\"Ann\"\nb.jpg;2", "line 1: a quote is not closed"},
        {"path,id,name,note\r\na.jpg,1,Ann,\"x\r\ny\"\r\nb.jpg,1,Bo", "line 4: label 1 is both"},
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

TEST(UserText, LosesOnlyItsControlCharacters)
{
    EXPECT_EQ(printable("A\x1B[2J\r\n\0\x7F"s), "A?[2J????");
    EXPECT_EQ(printable("\u009B\u2028\u202E\u202C\x9B"), "?????");
    EXPECT_EQ(printable("Zoë 李 Zo\xEB"), "Zoë 李 Zo\xEB");
    EXPECT_EQ(decodeUtf8("ë\xEB李"), U"ë\uFFFD李");
}

using Folder = InScratchFolder;

TEST_F(Folder, ListsEachPersonInOrderWithoutLitter)
{
    for (const char* file : {"p/李雷/1.JPG", "p/Zoe\xCC\x88/trip/2.png", "p/Zoe\xCC\x88/1.png",
                             "p/李雷/Thumbs.db", "p/李雷/._1.JPG", "p/.DS_Store", "p/__MACOSX/x/1.jpg",
                             "p/李雷/1.AAE", "p/loose.jpg", "p/Nobody/desktop.ini"})
        writeBytes(file, "x");
#ifndef _WIN32 // There, making a link takes a privilege
    fs::create_directory_symlink("..", "p/李雷/up");
#endif

    const PhotoList list = listPhotos("p");
    EXPECT_EQ(describe(list), "p/Zoe\xCC\x88/1.png=Zoë|p/Zoe\xCC\x88/trip/2.png=Zoë|p/李雷/1.JPG=李雷|");
    ASSERT_EQ(list.skipped.size(), 2U);
    EXPECT_EQ(slashed(list.skipped[0].file), "p/Nobody");
    EXPECT_EQ(slashed(list.skipped[1].file), "p/loose.jpg");
}

TEST_F(Folder, TakesNoSystemFolderForAPerson)
{
    for (const std::string folder :
         {"#recycle", "#snapshot", "@Recycle", "@Recently-Snapshot", "@eaDir", "$RECYCLE.BIN", "RECYCLER",
          ".Trash-1000", ".snapshots", "~snapshot", "@GMT-2024.01.02-03.04.05", "FOUND.000", "LOST.DIR",
          "Network Trash Folder", "trashbox"})
    {
        writeBytes("p/" + folder + "/1.jpg", "x");
        writeBytes("p/#17/" + folder + "/1.jpg", "x");
    }
    for (const char* file : {"p/#17/1.jpg", "p/@ann/IMG_1.HEIC", "p/@ann/IMG_1.MOV", "p/@ann/IMG_2.MOV"})
        writeBytes(file, "x");
    EXPECT_EQ(describe(listPhotos("p")), "p/#17/1.jpg=#17|p/@ann/IMG_1.HEIC=@ann|p/@ann/IMG_2.MOV=@ann|");
}

/// The name, and any label, that a folder with only this file gives. Else the error.
std::string personIn(const std::string& stem)
{
    fs::remove_all("flat");
    const std::string file = writeBytes("flat/" + stem + ".jpg", "x");
    std::string person;
    const std::string error = errorOf([&] { person = describe(listPhotos("flat")).substr(file.size() + 1); });
    return person.empty() ? error : person.substr(0, person.size() - 1);
}

TEST_F(Folder, TakesPeopleFromFileNames)
{
    for (const std::string name : {"Ann Lee", "Ann_Lee", "Bo", "ANN", "Sam", "Zoë", "李雷", "Jean-Luc O'Neil",
                                   "J.R. Lee", "Ida", "Camille", "Ada", "20230012_Ann"})
        for (const char* mark : {"", " (2)", "(2)", " 2", "_02", "-2", ".2", "2", " - Copy", " - Copy (2)",
                                 " copy 2", "_2 (1)", " 2024-05-01"})
            EXPECT_EQ(personIn(name + mark), name) << mark;
    EXPECT_EQ(personIn("Ann_Lee_0001"), "Ann_Lee");
    for (const char* stem : {"User.7.12", "user.07.1", "face.7.1", "User_7_12", "subject07.happy"})
        EXPECT_EQ(personIn(stem), "7#7") << stem;
    EXPECT_EQ(personIn("Ann Lee.7.12"), "Ann Lee#7");
    EXPECT_EQ(personIn("User.20230012345.1"), "20230012345");
}

TEST_F(Folder, RefusesFileNamesThatTellNothing)
{
    for (const char* stem : {"1",
                             "0001 (2)",
                             "IMG_0012",
                             "img_12",
                             "IMG_E0012",
                             "DSC00012",
                             "_DSC0012",
                             "DSCN0012",
                             "P1010012",
                             "GOPR0012",
                             "DJI_0012",
                             "SAM_0012",
                             "PXL_20240501_101112345.PORTRAIT",
                             "20240501_101112",
                             "20240501_101112_HDR",
                             "IMG-20240501-WA0001",
                             "WhatsApp Image 2024-05-01 at 10.11.12",
                             "Bildschirmfoto 2024-05-01 um 10.11.12",
                             "WIN_20240501_10_11_12_Pro",
                             "3F2A9C1B-ABCD-4E5F-8A7B-0123456789AB",
                             "123456_789012_n",
                             "photo 3",
                             "image1",
                             "download (1)",
                             "微信图片_20240501101112",
                             "KakaoTalk_20240501_101112345",
                             "viber_image_2024-05-01_10-11-12-123",
                             "Resized_20240501_101112",
                             "E17",
                             "ENG01",
                             "emp001",
                             "S1234567",
                             "person1",
                             "student_2",
                             "s1"})
        EXPECT_TRUE(contains(personIn(stem), "Make a sub-folder for each person")) << stem;
}

TEST_F(Folder, GroupsLoosePhotosAndReportsTheRest)
{
    for (const char* file : {"p/User.1.1.jpg", "p/User.10.1.jpg", "p/User.1.2.jpg", "p/IMG_0001.jpg",
                             "p/Ann.mp4", "p/notes.txt", "p/Thumbs.db"})
        writeBytes(file, "x");
    const PhotoList list = listPhotos("p");
    EXPECT_EQ(describe(list), "p/User.1.1.jpg=1#1|p/User.1.2.jpg=1#1|p/User.10.1.jpg=10#10|p/Ann.mp4=Ann|");
    ASSERT_EQ(list.skipped.size(), 2U);
    EXPECT_EQ(slashed(list.skipped[0].file + ' ' + list.skipped[1].file), "p/IMG_0001.jpg p/notes.txt");

    for (const char* file : {"two/Ann.1.1.jpg", "two/Ann.2.1.jpg", "one/Ann.1.1.jpg", "one/Bo.1.1.jpg"})
        writeBytes(file, "x");
    for (const char* folder : {"one", "two"})
        EXPECT_TRUE(contains(errorOf([&] { listPhotos(folder); }), "it is not clear whether"));
}

TEST_F(Folder, TakesAListsPathsFromTheListsFolder)
{
    EXPECT_EQ(describe(listPhotos(writeBytes("lists/all.csv", "a.jpg;0;Ann"))), "lists/a.jpg=Ann#0|");
}

TEST_F(Folder, NamesASourceThatGivesNoPhotos)
{
    writeBytes("flat/1.jpg", "x");
    EXPECT_TRUE(contains(errorOf([] { listPhotos("flat"); }), "flat: names such as 1.jpg do not tell"));
    EXPECT_TRUE(
        contains(errorOf([] { listPhotos("flat/1.jpg"); }), "flat/1.jpg: expected a folder or a list"));
    EXPECT_TRUE(
        contains(errorOf([] { listPhotos(writeBytes("notes.txt", "x")); }), "notes.txt: expected rows"));
    writeBytes("flat/holiday/2.jpg", "x");
    writeBytes("flat/holiday/3.mov", "x");
    EXPECT_TRUE(contains(errorOf([] { listPhotos("flat"); }), "give their name"));
    EXPECT_TRUE(contains(errorOf([] { listPhotos("gone"); }), "gone: No such file"));
}

} // namespace
