// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Damaged files, failing disks and killed processes.

#include "contract.hpp"
#include "tampering.hpp"

#include "storage/model_file.hpp"

#include <opencv2/xface.hpp>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <set>
#include <thread>
#include <utility>

namespace contract {
namespace {

using cv::xface::Record;
using namespace std::string_literals;

#ifndef _WIN32 // test/windows has the tests that need another process there

Record noise(int bytes)
{
    cv::Mat values(1, bytes, CV_8U);
    cv::RNG(bytes).fill(values, cv::RNG::UNIFORM, 0, 256);
    Record record;
    record.putMat("values", values);
    return record;
}

/// Starts a process that runs the job, and exits with 0 if it returns true.
pid_t spawn(const std::function<bool()>& job)
{
    const pid_t child = fork();
    if (child < 0)
        throw std::runtime_error("Cannot start a process");
    if (child > 0)
        return child;
    try
    {
        _exit(job() ? 0 : 1);
    }
    catch (...)
    {
        _exit(2);
    }
}

/// Puts two files at `target` in turn, faster than saves could, for as long as the thread lives.
std::jthread alternate(const std::array<std::string, 2>& files, const std::string& target)
{
    namespace fs = std::filesystem;
    fs::copy_file(files[0], target);
    return std::jthread([=](const std::stop_token& stop) {
        const std::string draft = target + ".draft";
        for (int turn = 0; !stop.stop_requested(); ++turn)
        {
            fs::create_hard_link(files.at(turn % 2), draft);
            fs::last_write_time(draft, fs::file_time_type::clock::now()); // Finer than the file system's tick
            fs::rename(draft, target);
        }
    });
}

int statusOf(pid_t child)
{
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

/// Lets this process take only 64 MB of address space beyond what it has.
bool capMemory()
{
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * getpagesize() + (64 << 20);
    const rlimit limit = {bytes, bytes};
    return pages > 0 && setrlimit(RLIMIT_AS, &limit) == 0;
}

#endif

class Faults : public FolderTest
{
protected:
    void save(const std::string& name, const Record& record) const
    {
        cv::xface::writeModelFile(path(name), "Test", record);
    }
    std::string load(const std::string& name) const
    {
        return encoded(cv::xface::readModelFile(path(name), "Test"));
    }

    void loadText(const std::string& text) const
    {
        writeFile(path("bad"), text);
        load("bad");
    }
};

TEST(Records, TheLayoutIsAsDocumented)
{
    Record child;
    child.putBytes("b", "hi");
    Record record;
    record.putInt("i", -2);
    record.putRecords("l", {child});
    record.putMat("m", cv::Mat_<short>({1, 2}, {1, 258}));
    record.putReal("r", 1);
    const std::string bytes = "\4\0\0\0"
                              "\1\0\0\0i\0\xFE\xFF\xFF\xFF"
                              "\1\0\0\0l\4\1\0\0\0\1\0\0\0\1\0\0\0b\2\2\0\0\0hi"
                              "\1\0\0\0m\3\2\1\0\0\0\2\0\0\0\1\0\2\1"
                              "\1\0\0\0r\1\0\0\0\0\0\0\xF0\x3F"s;
    EXPECT_EQ(encoded(record), bytes);
    EXPECT_EQ(encoded(decoded(bytes)), bytes);
}

TEST(Records, AGetterNamesTheFieldThatIsWrong)
{
    Record record;
    record.putInt("count", 5);
    record.putReal("scale", NAN);
    record.putMat("weights", cv::Mat(2, 3, CV_32F, cv::Scalar(INFINITY)));
    EXPECT_REFUSED(record.getBytes("name"), StsParseError, "'name' is missing");
    EXPECT_REFUSED(record.getRecords("count"), StsParseError, "'count' is not a list");
    EXPECT_REFUSED(record.getInt("count", 0, 4), StsParseError, "'count' is 5, outside 0 to 4");
    EXPECT_REFUSED(record.getReal("scale", 0, 1), StsParseError, "'scale'");
    EXPECT_REFUSED(record.getMat("weights", CV_8U, 2, 3), StsParseError, "wrong type");
    EXPECT_REFUSED(record.getMat("weights", CV_32F, Record::kAnySize, 4), StsParseError,
                   "3 columns instead of 4");
    EXPECT_REFUSED(record.getMat("weights", CV_32F, 2, 3), StsParseError, "not finite");
}

/// The smallest real model, in each syntax.
class Damage : public FolderTest, public testing::WithParamInterface<const char*>
{
protected:
    Damage()
    {
        const Recognizer model = cv::face::DCI::create(cv::face::DCIParams::paper({12, 12}));
        const xfacekit::FaceSet faces = gallery().people(0, 2).photos(0, 2);
        model->train(faces.images, faces.labels);
        model->setLabelInfo(1, "Ann");
        model->save(file_);
        expected_ = describe(model);
    }

    bool isRefusedOrSame() const
    {
        try
        {
            reader_->read(file_);
        }
        catch (const cv::Exception&)
        {
            return true;
        }
        return describe(reader_) == expected_;
    }

    std::string file_ = path(GetParam());
    std::string expected_;
    Recognizer reader_ = cv::face::DCI::create();
};

TEST_P(Damage, EveryTruncationIsRefusedOrHarmless)
{
    ASSERT_EQ(describe(cv::face::loadRecognizer(file_)), expected_);
    for (auto size = std::filesystem::file_size(file_); size-- > 0;)
    {
        std::filesystem::resize_file(file_, size);
        ASSERT_TRUE(isRefusedOrSame()) << "cut at " << size;
    }
}

// Each byte gets two other values, or all 255 if XFACE_TEST_EVERY_VALUE is set.
TEST_P(Damage, EveryChangedByteIsRefusedOrHarmless)
{
    std::vector<int> everyFlip(255);
    std::iota(everyFlip.begin(), everyFlip.end(), 1); // NOLINT(modernize-use-ranges): MinGW lacks it
    const bool everyValue = std::getenv("XFACE_TEST_EVERY_VALUE") != nullptr;
    cv::RNG random(1);
    const std::string good = readFile(file_);
    std::fstream file(file_, std::ios::in | std::ios::out | std::ios::binary);
    for (int at = 0; std::cmp_less(at, good.size()); ++at)
    {
        for (const int flip : everyValue ? everyFlip : std::vector{1, random.uniform(2, 256)})
        {
            file.seekp(at).put(static_cast<char>(good[at] ^ flip)).flush();
            ASSERT_TRUE(isRefusedOrSame()) << "changed at " << at << " by " << flip;
        }
        file.seekp(at).put(good[at]).flush();
    }
    EXPECT_EQ(describe(cv::face::loadRecognizer(file_)), expected_);
}

INSTANTIATE_TEST_SUITE_P(Faults, Damage, testing::Values("m.yml", "m.xml", "m.json", "m.yml.gz"));

TEST_F(Faults, FilesThatCrashOrHangFileStorageAreRefused)
{
    const std::string nesting(200000, '[');
    for (const std::string& text : {"%YAML:1.0\n---\na: " + nesting, "{\"a\":" + nesting,
                                    "{\"a\":\"$base64$" + std::string(80, 'A') + "\"}",
                                    "<?xml version=\"1.0\"?>\n<opencv_storage><a type_id="s})
        EXPECT_REFUSED(loadText(text), StsParseError, "not an xface model");
}

TEST_F(Faults, WhatCouldNotBeReadBackIsNotSaved)
{
    Record record;
    record.putRecords("many", std::vector<Record>(2000000));
    EXPECT_REFUSED(save("m.yml", record), StsOutOfRange, "than a file can hold");
    EXPECT_TRUE(filesInFolder().empty());
}

#ifndef _WIN32

TEST_F(Faults, SizesPastTheLimitsAreRefusedUnderACapOnMemory)
{
    const auto job = [&] {
        EXPECT_TRUE(capMemory());
        const std::string header = "format_version: 1\nalgorithm: Test\nsize: ";
        EXPECT_REFUSED(loadText(header + "99999999999\ndata:"), StsOutOfRange, "limit of 16 GiB");
        EXPECT_REFUSED(loadText(header + "9999999999\ndata:"), StsParseError, "cut short");
        EXPECT_REFUSED(loadText(header + std::string(30, '9')), StsParseError, "'size'");

        const std::string field = "\1\0\0\0\1\0\0\0x"s;
        const std::string huge = "\xFF\xFF\xFF\x7F";
        EXPECT_REFUSED(decoded(field + "\2" + huge), StsParseError, "larger than the rest");
        EXPECT_REFUSED(decoded(field + "\3\5" + huge + huge), StsParseError, "larger than the rest");
        EXPECT_REFUSED(decoded(field + "\4" + huge), StsParseError, "past the limit");
        std::string nested;
        for (int depth = 0; depth < 100000; ++depth)
            nested += field + "\4\1\0\0\0"s;
        EXPECT_REFUSED(decoded(nested), StsParseError, "nested too deeply");

        uchar pixel = 0;
        const cv::Mat claimed(40000, 40000, CV_8U, &pixel);
        EXPECT_REFUSED(cv::face::createRecognizer("DCI")->compare(claimed, claimed), StsBadArg,
                       "40000x40000");
        EXPECT_REFUSED(cv::face::L1PCANet::create(cv::face::NetworkParams::paper({40000, 40000})),
                       StsOutOfRange, "workingSize");
        EXPECT_REFUSED(cv::face::DCI::create(cv::face::DCIParams::paper({40000, 40000})), StsOutOfRange,
                       "workingSize");
        return !HasFailure();
    };
    EXPECT_EQ(statusOf(spawn(job)), 0);
}

TEST_F(Faults, AShortWriteThrowsAndLeavesTheOldFile)
{
    const Record big = noise(300000);
    for (const char* name : {"m.yml", "m.yml.gz"})
    {
        save(name, big);
        const rlim_t fullSize = std::filesystem::file_size(path(name));
        save(name, noise(10));
        for (const rlim_t room : {rlim_t{0}, fullSize / 2, fullSize - 1})
        {
            const auto job = [&] {
                const rlimit limit = {room, room};
                return signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0 &&
                       isRefused([&] { save(name, big); }, cv::Error::StsError, "File too large");
            };
            EXPECT_EQ(statusOf(spawn(job)), 0) << name << " with room for " << room;
            EXPECT_EQ(load(name), encoded(noise(10)));
        }
    }
    EXPECT_EQ(filesInFolder(), (std::vector<std::string>{"m.yml", "m.yml.gz"}));
}

TEST_F(Faults, AProcessKilledWhileSavingLeavesTheOldModelOrTheNew)
{
    const std::array<Record, 2> models = {noise(200000), noise(300000)};
    cv::TickMeter saving;
    saving.start();
    for (const Record& model : models)
        save("m.yml", model);
    saving.stop();

    cv::RNG random(2);
    std::set<std::string> survivors;
    size_t mostFiles = 0;
    for (int attempt = 0; attempt < 200; ++attempt)
    {
        const pid_t saver = spawn([&]() -> bool {
            for (int turn = attempt;; ++turn)
                save("m.yml", models.at(turn % 2));
        });
        usleep(static_cast<useconds_t>(random.uniform(0.0, 2 * std::min(saving.getTimeMicro(), 10000.0))));
        kill(saver, SIGKILL);
        ASSERT_TRUE(WIFSIGNALED(statusOf(saver)));
        survivors.insert(load("m.yml"));
        mostFiles = std::max(mostFiles, filesInFolder().size());
    }
    for (const Record& model : models)
        survivors.erase(encoded(model));
    EXPECT_TRUE(survivors.empty());
    EXPECT_GT(mostFiles, 1U) << "no kill fell in the middle of a save";
}

TEST_F(Faults, AFileIsReadWholeWhileALargerOneReplacesIt)
{
    save("small.yml", noise(10));
    save("large.yml", noise(20000));
    const std::set<std::string> both = {load("small.yml"), load("large.yml")};
    const std::jthread saver = alternate({path("small.yml"), path("large.yml")}, path("m.yml"));
    for (int attempt = 0; attempt < 5000; ++attempt)
        ASSERT_TRUE(both.contains(load("m.yml")));
}

TEST_F(Faults, AModelIsLoadedWhileThatOfAnotherRecognizerReplacesIt)
{
    cv::face::DCV::create()->save(path("DCV.yml"));
    cv::face::L1PCA::create()->save(path("L1PCA.yml"));
    const std::set<std::string> both = {"DCV", "L1PCA"};
    const std::jthread saver = alternate({path("DCV.yml"), path("L1PCA.yml")}, path("m.yml"));
    for (int attempt = 0; attempt < 1000; ++attempt)
        ASSERT_TRUE(both.contains(cv::face::loadRecognizer(path("m.yml"))->getAlgorithm()));
}

TEST_F(Faults, ASaveDeletesTheDraftsOfKilledProcessesAndNoOthers)
{
    const std::string text(1 << 20, 'x');
    statusOf(spawn([&] {
        cv::face::detail::AtomicFile file(path("killed.yml"), cv::face::detail::SaveMode::kKeepAccess);
        file.write(text.data(), text.size());
        return raise(SIGKILL) == 0;
    }));
    ASSERT_EQ(filesInFolder().size(), 1U);
    writeFile(path(".xface-draft-notes"), text);
    cv::face::detail::AtomicFile slow(path("slow.yml"), cv::face::detail::SaveMode::kKeepAccess);
    slow.write(text.data(), text.size());
    save("m.yml", noise(10));
    slow.commit();
    EXPECT_EQ(filesInFolder(), (std::vector<std::string>{".xface-draft-notes", "m.yml", "slow.yml"}));
}

#endif

TEST_P(Contract, AModelWithAnyFieldAlteredIsRefusedOrSafeToUse)
{
    const std::string algorithm = create()->getAlgorithm();
    const Record record = toRecord(*trainedOn(gallery().people(0, 3).photos(0, 2)));
    ASSERT_TRUE(readAndUse(algorithm, record, probes().images[0]));
    cv::RNG random(3);
    const Choose choose = [&](int count) { return random.uniform(0, count); };
    for (int field = 0; field < countFields(record); ++field)
        for (int attempt = 0; attempt < 5; ++attempt)
            EXPECT_NO_THROW(readAndUse(algorithm, alterField(record, field, choose), probes().images[0]))
                << "field " << field;
}

} // namespace
} // namespace contract
