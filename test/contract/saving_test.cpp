// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Every way to save and load a model.

#include "contract.hpp"

#include <opencv2/face/facerec.hpp>
#include <opencv2/xface/subspaces.hpp>

#include <numeric>

namespace contract {
namespace {

namespace fs = std::filesystem;
using cv::FileStorage;

constexpr std::array<const char*, 6> kFileNames = {"m.yml",    "m.xml",    "m.json",
                                                   "m.yml.gz", "m.xml.gz", "m.json.gz"};

Recognizer withExtras(Recognizer model)
{
    model->setThreshold(47.25);
    model->setLabelInfo(2, "Ann");
    model->setMetadata("note", "text");
    return model;
}

void writeNode(FileStorage& storage, const std::string& name, const Recognizer& model)
{
    storage << name << "{";
    model->write(storage);
    storage << "}";
}

TEST_P(Contract, EveryFormatReadsBackThroughBothReaders)
{
    const Recognizer model = withExtras(trained());
    for (const char* name : kFileNames)
    {
        SCOPED_TRACE(name);
        static_cast<const cv::Algorithm&>(*model).save(path(name));
        const Recognizer loaded = cv::face::loadRecognizer(path(name));
        EXPECT_EQ(loaded->getAlgorithm(), model->getAlgorithm());
        EXPECT_EQ(describe(loaded), describe(model));

        const FileStorage storage(path(name), FileStorage::READ);
        EXPECT_EQ(storage.getFirstTopLevelNode().name(), model->getDefaultName());
        loaded->clear();
        loaded->read(storage.getFirstTopLevelNode());
        EXPECT_EQ(describe(loaded), describe(model));
    }
}

TEST_P(Contract, AModelCanBeANodeOfTheCallersFile)
{
    for (const Recognizer& model : {withExtras(trained()), withExtras(create())})
        for (const char* name : {"m.yml", "m.xml", "m.json?base64"})
        {
            SCOPED_TRACE(name);
            FileStorage storage(path(name), FileStorage::WRITE);
            writeNode(storage, "faces", model);
            storage << "after" << 7;
            storage.release();

            const Recognizer copy = create();
            copy->read(path(name));
            EXPECT_EQ(describe(copy), describe(model));
            storage.open(path(name), FileStorage::READ);
            copy->clear();
            copy->read(storage["faces"]);
            EXPECT_EQ(describe(copy), describe(model));
            EXPECT_EQ(static_cast<int>(storage["after"]), 7);
            EXPECT_REFUSED(copy->read(storage["after"]), StsParseError, "not an xface model");
            EXPECT_REFUSED(copy->read(storage["missing"]), StsParseError, "not an xface model");
        }
}

TEST_P(Contract, TheRootOfASavedFileIsReadAsItsModel)
{
    const Recognizer model = trained();
    model->save(path("m.yml"));
    const Recognizer copy = create();
    copy->read(FileStorage(path("m.yml"), FileStorage::READ).root());
    EXPECT_EQ(describe(copy), describe(model));
}

TEST_P(Contract, AReloadedModelSavesAndChangesAsTheOriginal)
{
    const Recognizer model = withExtras(trained());
    const Recognizer copy = reloaded(model, "first.yml");
    copy->write(path("second.yml"));
    EXPECT_TRUE(readFile(path("first.yml")) == readFile(path("second.yml")));
    for (const Recognizer& each : {model, copy})
    {
        each->update(newcomers().images, newcomers().labels);
        each->remove(1);
    }
    EXPECT_EQ(describe(copy), describe(model));
}

TEST_P(Contract, ReadReplacesATrainedModel)
{
    const Recognizer model = withExtras(trainedOn(newcomers()));
    for (const Recognizer& saved : {trained(), create()})
    {
        saved->setThreshold(0);
        saved->write(path("m.yml"));
        model->read(path("m.yml"));
        EXPECT_EQ(model->getThreshold(), 0);
        EXPECT_EQ(describe(model), describe(saved));
    }
}

TEST_P(Contract, AnyBytesComeBackAsLabelInfoAndMetadata)
{
    std::string everyByte(256, '\0');
    std::iota(everyByte.begin(), everyByte.end(), '\0'); // NOLINT(modernize-use-ranges): MinGW lacks it
    const std::vector<std::string> texts = {"\"",         "[temp] Bo", "true",    " 1.5 ",
                                            "Zo\xC3\xAB", "</data>",   everyByte, std::string(4096, 'x')};
    const Recognizer model = create();
    for (size_t index = 0; index < texts.size(); ++index)
    {
        model->setLabelInfo(static_cast<int>(index), texts[index]);
        model->setMetadata(texts[index], texts[index]);
    }
    for (const char* name : {"m.yml", "m.xml", "m.json"})
    {
        const Recognizer copy = reloaded(model, name);
        for (size_t index = 0; index < texts.size(); ++index)
        {
            EXPECT_EQ(copy->getLabelInfo(static_cast<int>(index)), texts[index]);
            EXPECT_EQ(copy->getMetadata(texts[index]), texts[index]);
        }
    }
}

TEST_P(Contract, AFileThatCannotBeReadIsExplainedAndChangesNothing)
{
    const Recognizer model = withExtras(trained());
    const std::string before = describe(model);
    trainedOn(newcomers())->write(path("m.yml"));
    const std::string good = readFile(path("m.yml"));
    const auto read = [&](const std::string& bytes) {
        writeFile(path("bad.yml"), bytes);
        model->read(path("bad.yml"));
    };
    const auto replaced = [&](const std::string& old, const std::string& with) {
        return std::string(good).replace(good.find(old), old.size(), with);
    };

    EXPECT_REFUSED(read(""), StsParseError, "bad.yml': The file is empty");
    EXPECT_REFUSED(read("path;label\n"), StsParseError, "not an xface model");
    EXPECT_REFUSED(read(good.substr(0, good.size() / 2)), StsParseError, "cut short");
    EXPECT_REFUSED(read(replaced("checksum: \"", "checksum: \"1")), StsParseError, "altered");
    EXPECT_REFUSED(read(replaced("format_version: 2", "format_version: 3")), StsParseError,
                   "format version 3");
    EXPECT_REFUSED(read(replaced('"' + model->getAlgorithm(), "\"Other")), StsParseError, "is for Other");
    EXPECT_REFUSED(cv::face::loadRecognizer(path("bad.yml")), StsParseError,
                   "bad.yml': The model is for Other");
    EXPECT_REFUSED(read("\xFF\xFE%"), StsParseError, "UTF-16");
    EXPECT_REFUSED(read("version https://git-lfs.github.com/spec/v1\n"), StsParseError, "Git LFS");
    cv::face::LBPHFaceRecognizer::create()->write(path("lbph.yml"));
    EXPECT_REFUSED(model->read(path("lbph.yml")), StsParseError, "Train again from the photos");
    EXPECT_REFUSED(model->read(path("")), StsError, "directory");
    EXPECT_EQ(describe(model), before);
}

/// What is the same for every algorithm, shown on one.
class Saving : public FolderTest
{
protected:
    Saving() { model_->train(gallery().images, gallery().labels); }

    std::string describeFile(const std::string& name) const
    {
        return describe(cv::face::loadRecognizer(path(name)));
    }

    Recognizer model_ = withExtras(cv::face::DCI::create());
};

TEST_F(Saving, AlgorithmsOwnLoadersWork)
{
    for (const char* name : kFileNames)
    {
        model_->save(path(name));
        EXPECT_EQ(describe(cv::Algorithm::load<cv::face::DCI>(path(name))), describe(model_)) << name;
    }
    for (const char* ending : {".yml", ".xml", ".json"})
    {
        FileStorage storage(ending, FileStorage::WRITE | FileStorage::MEMORY);
        writeNode(storage, model_->getDefaultName(), model_);
        const std::string text = storage.releaseAndGetString();
        EXPECT_EQ(describe(cv::Algorithm::loadFromString<cv::face::DCI>(text)), describe(model_)) << ending;
        EXPECT_REFUSED(cv::Algorithm::loadFromString<cv::face::DCV>(text), StsParseError, "is for DCI");
    }
}

TEST_F(Saving, TheEndingChoosesTheFormatInAnyCase)
{
    const std::map<std::string, std::string> starts = {
        {"a.YAML", "%YAML"}, {"a.Xml", "<?xml"}, {"a.JSON", "{"}, {"a.xml.GZ", "\x1F\x8B"}, {"a", "%YAML"}};
    for (const auto& [name, start] : starts)
    {
        model_->write(path(name));
        EXPECT_EQ(readFile(path(name)).substr(0, start.size()), start) << name;
        fs::rename(path(name), path("renamed"));
        EXPECT_EQ(describeFile("renamed"), describe(model_)) << name;
    }
}

TEST_F(Saving, OnlyTheNamedFileIsWritten)
{
#ifdef _WIN32
    const std::string odd = "who!.yml";
    EXPECT_REFUSED(model_->write(path("who?.yml")), StsError, "who?.yml");
#else
    const std::string odd = "who?.yml";
#endif
    for (const char* name : {odd.c_str(), "a.yml?base64", "b.yml.gz9"})
    {
        model_->write(path(name));
        EXPECT_EQ(describeFile(name), describe(model_));
    }
    EXPECT_REFUSED(model_->write(path(std::string("c\0.yml", 6))), StsError, "null character");
    EXPECT_REFUSED(model_->save(path("missing/m.yml")), StsError, "No such file or directory");
    EXPECT_REFUSED(model_->save(path(".")), StsError, "not a regular file");
    EXPECT_EQ(filesInFolder(), (std::vector<std::string>{"a.yml", "b.yml.gz9", odd}));
}

#ifndef _WIN32
TEST_F(Saving, AFileKeepsItsPermissionsAndALinkStaysALink)
{
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
    writeFile(path("m.yml"), "old");
    fs::permissions(path("m.yml"), permissions);
    fs::create_symlink("m.yml", path("link.yml"));
    model_->write(path("link.yml"));
    EXPECT_TRUE(fs::is_symlink(path("link.yml")));
    EXPECT_EQ(fs::status(path("m.yml")).permissions(), permissions);
    EXPECT_EQ(describeFile("m.yml"), describe(model_));
}
#endif

TEST_F(Saving, CommentsAreSkipped)
{
    for (const auto& [name, comment] : {std::pair("m.yml", "# format_version 9, size and data"),
                                        {"m.xml", "<!-- format_version 9,\n size -->"}})
    {
        model_->write(path(name));
        std::string text;
        for (const char c : readFile(path(name)))
            text += c == '\n' ? ' ' + std::string(comment) + c : std::string(1, c);
        writeFile(path(name), text);
        EXPECT_EQ(describeFile(name), describe(model_)) << name;
    }
}

TEST_F(Saving, TwoVersionsInOneFileAreRefused)
{
    for (const char* name : kFileNames)
    {
        model_->write(path(name));
        writeFile(path(name), readFile(path(name)) + readFile(path(name)));
        EXPECT_REFUSED(describeFile(name), StsParseError, "more than one model") << name;
    }
    model_->write(path("m.yml"));
    const std::string good = readFile(path("m.yml"));
    const size_t size = good.find("   size");
    writeFile(path("m.yml"), good.substr(0, size) + "<<<<<<< HEAD\n" + good.substr(size) + "=======\n" +
                                 good.substr(size) + ">>>>>>> other\n");
    EXPECT_REFUSED(describeFile("m.yml"), StsParseError, "merge conflict");
}

TEST_F(Saving, AFileThatAnEditorSavedAgainStillLoads)
{
    for (const char* name : {"m.yml", "m.xml", "m.json"})
    {
        model_->write(path(name));
        std::string text = "\xEF\xBB\xBF";
        for (const char c : readFile(path(name)))
            text += c == '\n' ? std::string(" \r\n") : std::string(1, c);
        writeFile(path(name), text);
        EXPECT_EQ(describeFile(name), describe(model_)) << name;
    }
}

} // namespace
} // namespace contract
