// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Locks, private files and access lists.

#include "kit/scenes.hpp"

#include <opencv2/xface/detail/base64.hpp>
#include <opencv2/xface/detail/files.hpp>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <csignal>
#include <thread>

namespace {

using namespace scenes;
using namespace cv::face::detail;

using Files = InScratchFolder;

void replaceText(const std::string& file, const std::string& text)
{
    AtomicFile output(file, SaveMode::kKeepAccess);
    output.write(text.data(), text.size());
    output.commit();
}

template <typename Work>
pid_t inChild(Work work)
{
    const pid_t child = fork();
    if (child == 0)
    {
        alarm(60);
        work();
        _exit(0);
    }
    return child;
}

int statusOf(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

TEST_F(Files, APrivateFileReplacesAnotherOnlyWhenAsked)
{
    writeBytes("a", "old");
    const std::string version = fileVersion("a");
    EXPECT_TRUE(contains(errorOf([] { writePrivateFile("a", "new", false); }), "exists"));
    EXPECT_FALSE(createPrivateFile("a"));
    EXPECT_EQ(readBytes("a"), "old");
    EXPECT_EQ(fileVersion("a"), version);

    writePrivateFile("a", "new", true);
    EXPECT_EQ(readBytes("a"), "new");
    EXPECT_NE(fileVersion("a"), version);
    EXPECT_TRUE(createPrivateFile("b"));
    for (const fs::directory_entry& file : fs::directory_iterator("."))
        EXPECT_EQ(file.status().permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_TRUE(contains(errorOf([] { createPrivateFolders("a/c"); }), "Not a directory"));
}

TEST_F(Files, ThreadsAndProcessesTakeTurnsAndLeaveNothingBehind)
{
    const auto append = [](const std::string& file) {
        for (int turn = 0; turn < 10; ++turn)
        {
            const FileLock lock(file);
            replaceText(file, readBytes(file) + 'x');
        }
    };
    writeBytes("a", "");
    fs::create_symlink("a", "link");
    const pid_t child = inChild([&] { append("a"); });
    std::thread other(append, "link");
    append("./a");
    other.join();
    EXPECT_EQ(statusOf(child), 0);
    EXPECT_EQ(readBytes("a").size(), 30U);
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);

    const FileLock lock("a");
    EXPECT_TRUE(contains(errorOf([] { const FileLock again("link"); }), "being changed by this call"));
}

TEST_F(Files, AChildDoesNotInheritALock)
{
    pid_t child = 0;
    {
        const FileLock lock("a");
        child = inChild([] { const FileLock own("a"); });
    }
    EXPECT_EQ(statusOf(child), 0);

    // The holder is killed, and its child lives on until the pipe is closed.
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    statusOf(inChild([&] {
        const FileLock lock("a");
        inChild([&] {
            char byte = 0;
            close(ends[1]);
            alarm(0);
            return read(ends[0], &byte, 1);
        });
        raise(SIGKILL);
    }));
    EXPECT_EQ(statusOf(inChild([] { const FileLock next("a"); })), 0);
    close(ends[0]);
    close(ends[1]);
}

#ifdef __linux__
TEST_F(Files, ASaveKeepsTheAccessListAndTakesNoneFromTheFolder)
{
    // The owner may write, user 33 may read, and the group and others may do neither.
    const std::vector<uint32_t> list = {2, 0x60001, ~0U, 0x40002, 33, 0x04, ~0U, 0x40010, ~0U, 0x20, ~0U};
    const auto listOf = [](const char* file) {
        std::vector<uint32_t> words(64);
        words.resize(std::max<ssize_t>(getxattr(file, "system.posix_acl_access", words.data(), 256), 0) / 4);
        return words;
    };
    writeBytes("listed", "old");
    writeBytes("plain", "old");
    ASSERT_EQ(setxattr("listed", "system.posix_acl_access", list.data(), 4 * list.size(), 0), 0);
    ASSERT_EQ(setxattr(".", "system.posix_acl_default", list.data(), 4 * list.size(), 0), 0);
    replaceText("listed", "new");
    replaceText("plain", "new");
    EXPECT_EQ(listOf("listed"), list);
    EXPECT_TRUE(listOf("plain").empty());

    AtomicFile("model", SaveMode::kPrivateNew).commit();
    createPrivateFile("log");
    createPrivateFolders("visitors");
    for (const char* name : {"model", "log", "visitors"})
    {
        EXPECT_TRUE(listOf(name).empty()) << name;
        EXPECT_EQ(fs::status(name).permissions() & ~fs::perms::owner_all, fs::perms::none) << name;
    }
}
#endif

TEST(Base64, PadsTheLastGroup)
{
    const uint8_t bytes[] = {'f', 'o', 'o', 'b', 'a'};
    EXPECT_EQ(encodeBase64(bytes, 3), "Zm9v");
    EXPECT_EQ(encodeBase64(bytes, 4), "Zm9vYg==");
    EXPECT_EQ(encodeBase64(bytes, 5), "Zm9vYmE=");
}

} // namespace
