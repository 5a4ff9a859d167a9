// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The xface command on Windows, in a folder and on people whose names no one code page holds.

#include "process.hpp"
#include "video/footage.hpp"

#include <list>
#include <regex>

namespace {

using namespace scenes;

class WindowsCommand : public InScratchFolder
{
protected:
    void SetUp() override
    {
        InScratchFolder::SetUp();
        writePerson("Café 照片/people/Zoë", 0);
        writePerson("Café 照片/people/李雷", 1);
        writeImage("Café 照片/新 é.jpg", portrait(1, 5));
        fs::current_path(L"Café 照片");
        ASSERT_EQ(run("train people -o 模型.yml"), "Enrolled 6 photos of 2 people in 模型.yml\n");
    }

    static std::string run(const std::string& arguments, int code = 0)
    {
        const Process command("xface " + arguments);
        EXPECT_EQ(command.wait(), code) << arguments << '\n' << command.output();
        return command.output();
    }
};

TEST_F(WindowsCommand, GoesFromAFolderToNames)
{
    EXPECT_TRUE(contains(run("identify 模型.yml \"新 é.jpg\""), "新 é.jpg: 李雷 (distance "));
    EXPECT_TRUE(contains(run("identify 模型.yml people\\Zoë\\*.png"), "people\\Zoë\\2.png: Zoë"));
    EXPECT_TRUE(contains(run("identify 模型.yml people\\ --json --annotate 注\\释"), R"("name":"李雷")"));
    EXPECT_TRUE(fs::exists(L"注/释/0.jpg"));
    EXPECT_TRUE(contains(run("verify 模型.yml Zoë \"新 é.jpg\"", 3), "Zoë"));
    EXPECT_TRUE(contains(run("identify 模型.yml 无.jpg", 4), "无.jpg: No such file"));

    EXPECT_EQ(run("remove 模型.yml 李雷"), "Removed 李雷 (3 photos) from 模型.yml\n");
    writeBytes("list.csv", "path;name\r\npeople\\李雷\\0.png;Łukasz\r\n");
    run("add 模型.yml list.csv");
    EXPECT_TRUE(contains(run("identify 模型.yml people/李雷/0.png"), ": Łukasz"));
}

TEST_F(WindowsCommand, WritesFacesAndReports)
{
    run("synthesize 脸 --people 3 --photos 4");
    run("evaluate 脸 --cropped --algorithms LBPH --report 报告.html");
    EXPECT_GT(fs::file_size(L"报告.html"), 1000U);
}

TEST_F(WindowsCommand, ChangesMadeAtOnceAllLast)
{
    writePerson("more", 2);
    std::list<Process> changes;
    for (const std::string name : {"A", "B", "C"})
        changes.emplace_back("xface add 模型.yml more --twins --name " + name);
    run("remove 模型.yml Zoë");
    for (const Process& change : changes)
        EXPECT_EQ(change.wait(), 0) << change.output();
    EXPECT_TRUE(contains(run("info 模型.yml"), "12 photos of 4 people"));
}

TEST_F(WindowsCommand, WatchesARecording)
{
    fs::rename(
        writeVideo("door.avi", joined({standing(1, 20), standing(kNobody, 40), standing(kStranger, 20)})),
        L"门.avi");
    EXPECT_TRUE(contains(run("watch 模型.yml 门.avi -o 名.mp4 --log 记录.csv --save-unknown 生人 "
                             "--start 2025-03-31T08:30"),
                         ": 李雷"));
    EXPECT_FALSE(fs::is_empty(L"生人"));
    EXPECT_TRUE(contains(run("attendance 模型.yml 记录.csv"), "2025-03-31,李雷,present"));
    EXPECT_TRUE(contains(run("watch 模型.yml 名.mp4 --no-window"), "0.00 to 1.90 s"));
    EXPECT_TRUE(std::regex_search(readBytes("记录.csv"), std::regex(R"(,2025-03-31T08:30:00[+-]\d{4},)")));
}

TEST_F(WindowsCommand, SaysWhatTheBuildLeavesOut)
{
    writeBytes("a.heic", "    ftypheic");
    EXPECT_TRUE(contains(run("identify 模型.yml a.heic", 4), "HEIC"));
#ifndef HAVE_OPENCV_DNN
    EXPECT_TRUE(contains(run("train people -o m.yml --yunet a.heic", 1), "built without it"));
    EXPECT_TRUE(contains(run("train people -o m.yml --network a.heic", 1), "built without it"));
#endif
}

} // namespace
