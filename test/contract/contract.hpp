// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_CONTRACT_CONTRACT_HPP
#define XFACE_TEST_CONTRACT_CONTRACT_HPP

#include "models.hpp"

#include <xfacekit/face_set.hpp>

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

namespace contract {

/// Three synthetic photos each of the people 0 to 3.
const xfacekit::FaceSet& gallery();

/// One more photo of each person in gallery(), in order.
const xfacekit::FaceSet& probes();

/// Three photos each of the people 4 and 5.
const xfacekit::FaceSet& newcomers();

/// The distance that predict() sends a collector for each label.
std::map<int, double> distancesTo(const Recognizer& model, cv::InputArray face);

/// The photos enrolled under each label.
std::map<int, int> peopleOf(const Recognizer& model);

/// All that a caller can see of a model, as text that is equal for models which behave alike.
std::string describe(const Recognizer& model);

/// Succeeds if the call throws a cv::Exception with this code, whose message holds the words.
testing::AssertionResult isRefused(const std::function<void()>& call, int code, const std::string& words);

#define EXPECT_REFUSED(statement, code, words)                                                               \
    EXPECT_TRUE(contract::isRefused([&] { statement; }, cv::Error::code, words))

/// A test with a folder of its own.
class FolderTest : public testing::Test
{
protected:
    FolderTest();
    ~FolderTest() override;

    std::string path(const std::string& name) const { return (folder_ / name).string(); }
    std::vector<std::string> filesInFolder() const;

private:
    std::filesystem::path folder_;
};

/// A test that runs on every kind of model.
class Contract : public FolderTest, public testing::WithParamInterface<std::string>
{
protected:
    static Recognizer create() { return everyKindOfModel().at(GetParam())(); }
    static Recognizer trainedOn(const xfacekit::FaceSet& faces);

    /// A new model that has enrolled gallery().
    static Recognizer trained() { return trainedOn(gallery()); }

    /// What a new recognizer reads from the model's file.
    Recognizer reloaded(const Recognizer& model, const std::string& name = "reloaded.yml") const;
};

} // namespace contract

#endif
