// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Saves, locks, access lists and names on Windows. This program keeps the system's code page, as a user's may.

#include "process.hpp"

#include <opencv2/xface.hpp>
#include <opencv2/xface/detail/files.hpp>

#include <aclapi.h>

#include <future>
#include <set>

namespace {

using namespace scenes;
using namespace cv::face::detail;
using Names = std::set<std::string>;

using WindowsFiles = InScratchFolder;

cv::Ptr<cv::face::GalleryRecognizer> modelOf(int people)
{
    const xfacekit::FaceSet faces = xfacekit::syntheticFaces(people, 2);
    cv::Ptr<cv::face::GalleryRecognizer> model = cv::face::L12D2PCANet::create();
    model->train(faces.images, faces.labels);
    return model;
}

size_t peopleIn(const std::string& file)
{
    std::vector<int> labels;
    std::vector<int> photos;
    cv::face::loadRecognizer(file)->getPeople(labels, photos);
    return labels.size();
}

Names namesIn(const fs::path& folder)
{
    Names names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    {
        const std::u8string name = entry.path().filename().u8string();
        names.emplace(name.begin(), name.end());
    }
    return names;
}

/// Whether a file's list allows anything to anybody but this user and the system. Wine always adds the system.
bool isOpenToOthers(const wchar_t* file)
{
    PSID owner = nullptr;
    ACL* list = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    EXPECT_EQ(GetNamedSecurityInfoW(file, SE_FILE_OBJECT,
                                    OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, nullptr,
                                    &list, nullptr, &descriptor),
              0U);
    // An administrator's files belong to that group, so it is the kind of account that tells.
    int accounts = 0;
    bool open = list == nullptr;
    void* entry = nullptr;
    for (DWORD index = 0; !open && GetAce(list, index, &entry); ++index)
    {
        auto* allowed = static_cast<ACCESS_ALLOWED_ACE*>(entry);
        if (allowed->Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
            !IsWellKnownSid(&allowed->SidStart, WinLocalSystemSid))
            open = ++accounts > 1 || IsWellKnownSid(&allowed->SidStart, WinWorldSid);
    }
    LocalFree(descriptor);
    return open;
}

TEST_F(WindowsFiles, AProcessKilledWhileSavingLeavesTheOldModelOrTheNew)
{
    modelOf(2)->save("2.yml");
    modelOf(3)->save("3.yml");
    fs::copy_file("2.yml", "m.yml");
    std::set<size_t> survivors;
    int drafts = 0;
    cv::RNG random(1);
    for (int attempt = 0; attempt < 50; ++attempt)
    {
        const Process saver("windows_writer copy m.yml 3.yml 2.yml");
        saver.awaitOutput();
        ASSERT_EQ(saver.wait(random.uniform(0, 50)), static_cast<int>(STILL_ACTIVE)) << saver.output();
        saver.kill();
        survivors.insert(peopleIn("m.yml"));
        drafts += namesIn(".").size() > 3 ? 1 : 0;
    }
    EXPECT_EQ(survivors, (std::set<size_t>{2, 3}));
    EXPECT_GT(drafts, 0) << "no kill fell in the middle of a save";
    modelOf(2)->save("m.yml");
    EXPECT_EQ(namesIn("."), (Names{"2.yml", "3.yml", "m.yml"}));
}

TEST_F(WindowsFiles, AModelCanBeReadWhileItIsSaved)
{
    modelOf(2)->save("2.yml");
    modelOf(3)->save("m.yml");
    const Process saver("windows_writer copy m.yml 2.yml m.yml");
    saver.awaitOutput();
    for (size_t changes = 0, last = 0; changes < 20;)
    {
        const size_t people = peopleIn("m.yml");
        changes += std::exchange(last, people) != people ? 1 : 0;
        ASSERT_FALSE(fileVersion("m.yml").empty());
        ASSERT_EQ(saver.wait(5), static_cast<int>(STILL_ACTIVE)) << saver.output();
    }
}

TEST_F(WindowsFiles, ASaveWaitsForAReaderAndNamesOneThatStays)
{
    writeBytes("a", "old");
    std::ifstream reader("a");
    EXPECT_TRUE(contains(errorOf([] { writePrivateFile("a", "new", true); }), "Another program has it open"));
    EXPECT_EQ(readBytes("a"), "old");
    EXPECT_EQ(namesIn("."), Names{"a"});

    auto saving = std::async(std::launch::async, [] { writePrivateFile("a", "new", true); });
    EXPECT_EQ(saving.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
    reader.close();
    saving.get();
    EXPECT_EQ(readBytes("a"), "new");
}

TEST_F(WindowsFiles, ThreadsAndProcessesTakeTurnsAndLeaveNothingBehind)
{
    const auto append = [](const std::string& file) {
        for (int turn = 0; turn < 20; ++turn)
        {
            const FileLock lock(file);
            writePrivateFile(file, readBytes(file) + 'x', true);
        }
    };
    writeBytes("a", "");
    const Process child("windows_writer append a");
    child.awaitOutput();
    std::thread other(append, "A");
    append("./a");
    other.join();
    EXPECT_EQ(child.wait(), 0) << child.output();
    EXPECT_EQ(readBytes("a").size(), 60U);
    EXPECT_EQ(namesIn(".").size(), 1U);

    const FileLock lock("é");
    EXPECT_TRUE(contains(errorOf([] { const FileLock again(".\\É"); }), "being changed by this call"));
}

TEST_F(WindowsFiles, ALockAndADraftLastAsLongAsTheirProcess)
{
    const Process holder("windows_writer hold a");
    holder.awaitOutput();
    writeBytes(".xface-draft-notes", "mine");
    writePrivateFile("b", "", false);
    EXPECT_EQ(namesIn(".").size(), 4U);
    auto locking = std::async(std::launch::async, [] { const FileLock lock("a"); });
    EXPECT_EQ(locking.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);

    holder.kill();
    locking.get();
    writePrivateFile("b", "", true);
    EXPECT_EQ(namesIn("."), (Names{".xface-draft-notes", "b"}));
}

TEST_F(WindowsFiles, PrivateFilesStayPrivateAndOthersStayOpen)
{
    writeBytes("a", "old");
    ASSERT_TRUE(isOpenToOthers(L"a"));
    const auto model = modelOf(2);
    model->save("a");
    EXPECT_TRUE(isOpenToOthers(L"a"));
    const std::string version = fileVersion("a");
    EXPECT_TRUE(contains(errorOf([&] { model->savePrivate("a", false); }), "exists"));
    EXPECT_FALSE(createPrivateFile("a"));
    EXPECT_EQ(fileVersion("a"), version);

    model->savePrivate("a", true);
    EXPECT_NE(fileVersion("a"), version);
    EXPECT_FALSE(isOpenToOthers(L"a"));
    model->save("a");
    EXPECT_FALSE(isOpenToOthers(L"a"));

    createPrivateFolders("b/c/");
    createPrivateFolders("b");
    EXPECT_TRUE(createPrivateFile("b/c/d"));
    for (const wchar_t* name : {L"b", L"b/c", L"b/c/d"})
        EXPECT_FALSE(isOpenToOthers(name));
    EXPECT_TRUE(contains(errorOf([] { createPrivateFolders("a/c"); }), "Not a directory"));
}

TEST_F(WindowsFiles, WhatMayNotBeReplacedIsRefused)
{
    writeBytes("a", "old");
    SetFileAttributesW(L"a", FILE_ATTRIBUTE_READONLY);
    EXPECT_TRUE(contains(errorOf([] { writePrivateFile("a", "new", true); }), "read-only"));
    SetFileAttributesW(L"a", FILE_ATTRIBUTE_NORMAL);
    EXPECT_TRUE(contains(errorOf([] { writePrivateFile("NUL", "new", true); }), "not a regular file"));
    EXPECT_TRUE(contains(errorOf([] { writePrivateFile("", "new", true); }), "Cannot write"));
    EXPECT_EQ(readBytes("a"), "old");
    EXPECT_EQ(namesIn("."), Names{"a"});
}

TEST_F(WindowsFiles, AModelsNameIsUtf8OrElseInTheCodePage)
{
    createPrivateFolders("Zoë");
    modelOf(2)->save("Zoë\\李雷😀.yml.gz");
    EXPECT_EQ(namesIn(L"Zoë"), Names{"李雷😀.yml.gz"});
    EXPECT_EQ(peopleIn("Zoë/李雷😀.yml.gz"), 2U);

    // One character in each code page of Windows, and no UTF-8.
    const std::string local = "\xE0\xE0.yml";
    modelOf(3)->save(local);
    EXPECT_TRUE(std::ifstream(local).is_open());
    EXPECT_EQ(peopleIn(local), 3U);
}

TEST(WindowsThreads, EndAfterPredicting)
{
    // MinGW has freed a thread's variables before their destructors ran.
    const auto model = modelOf(3);
    const cv::Mat face = xfacekit::syntheticFace(1, 0);
    for (int round = 0; round < 50; ++round)
    {
        std::vector<std::future<int>> labels(4);
        for (std::future<int>& label : labels)
            label = std::async(std::launch::async, [&] { return model->predict(face); });
        for (std::future<int>& label : labels)
            ASSERT_EQ(label.get(), 1);
    }
}

} // namespace
