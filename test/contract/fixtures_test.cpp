// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The models in test/fixtures were saved once, and must give the same answers on every machine.

#include "contract.hpp"

#include <xfacekit/synthetic.hpp>

#include <algorithm>
#include <set>

namespace contract {
namespace {

/// Checks what every fixture holds, and hands on each one's distances beside those that were recorded.
void forEachFixture(
    const std::string& folder,
    const std::function<void(const Recognizer&, const cv::Mat& found, const cv::Mat& recorded)>& check)
{
    const cv::FileStorage answers(folder + "answers.yml", cv::FileStorage::READ);
    std::vector<cv::Mat> faces;
    answers["probes"] >> faces;
    ASSERT_FALSE(faces.empty());

    std::set<std::string> algorithms;
    for (const cv::FileNode& entry : answers["models"])
    {
        const std::string file = entry["file"].string();
        SCOPED_TRACE(file);
        const bool needsNetwork = file.starts_with("DnnRecognizer");
#ifndef HAVE_OPENCV_DNN
        if (needsNetwork)
            continue;
#endif
        const Recognizer model =
            needsNetwork ? everyKindOfModel().at("DnnRecognizer")() : cv::face::loadRecognizer(folder + file);
        if (needsNetwork)
            model->read(folder + file);
        algorithms.insert(model->getAlgorithm());
        EXPECT_EQ(peopleOf(model), (std::map<int, int>{{0, 2}, {1, 2}, {2, 2}}));
        EXPECT_EQ(model->getLabelInfo(1), "Zo\xC3\xAB");
        EXPECT_EQ(model->getThreshold(), 50);

        cv::Mat_<double> found(static_cast<int>(faces.size()), 3);
        for (int probe = 0; probe < found.rows; ++probe)
            for (const auto& [label, distance] : distancesTo(model, faces[probe]))
                found(probe, label) = distance;
        check(model, found, entry["distances"].mat());

        model->update(std::vector{faces.back()}, std::vector{9});
        model->remove(0);
        EXPECT_EQ(peopleOf(model), (std::map<int, int>{{1, 2}, {2, 2}, {9, 1}}));
        EXPECT_LT(model->verify(faces.back(), 9), model->verify(faces.back(), 1));
    }
    EXPECT_GE(algorithms.size(), cv::face::getRecognizerNames().size());
}

/// The last probe is a stranger, who is about as far from everybody.
cv::Mat nearestOfTheEnrolled(const cv::Mat& distances)
{
    cv::Mat order;
    cv::sortIdx(distances, order, cv::SORT_EVERY_ROW);
    return order.col(0).rowRange(0, order.rows - 1);
}

TEST(Fixtures, ModelsOfFormat2GiveTheirStoredAnswers)
{
    forEachFixture(XFACE_FIXTURES "/format_2/", [](const Recognizer& model, const cv::Mat& found,
                                                   const cv::Mat& recorded) {
        // cv::dnn rounds differently from one processor to the next.
        const double tolerance =
            model->getAlgorithm() == "DnnRecognizer" ? 0.02 * cv::norm(recorded, cv::NORM_INF) : 1e-3;
        EXPECT_LE(cv::norm(found, recorded, cv::NORM_INF), tolerance);
    });
}

TEST(Fixtures, ModelsOfFormat1NameTheSamePeople)
{
    forEachFixture(XFACE_FIXTURES "/",
                   [](const Recognizer& model, const cv::Mat& found, const cv::Mat& recorded) {
                       EXPECT_EQ(cv::norm(nearestOfTheEnrolled(found), nearestOfTheEnrolled(recorded)), 0);
                       // Distances in the units of a subspace are as they were, unless they were all but 0.
                       const bool isNetwork = model->getAlgorithm().contains("Net");
                       EXPECT_TRUE(isNetwork || model->hasScale() ||
                                   cv::norm(found, recorded, cv::NORM_INF, recorded > 10) < 1e-3);
                   });
}

TEST(Fixtures, AModelOfFormat1WithSeveralGroupsOpensWhole)
{
    const Recognizer model = cv::face::loadRecognizer(XFACE_FIXTURES "/groups/L12D2PCANet.yml.gz");
    const cv::FileStorage answers(XFACE_FIXTURES "/groups/answers.yml.gz", cv::FileStorage::READ);
    const std::map<int, int> people = peopleOf(model);
    ASSERT_EQ(people.size(), 70U);
    for (const auto& [label, photos] : people)
    {
        EXPECT_EQ(photos, 30 + label % 3);
        EXPECT_EQ(model->getLabelInfo(label), "Person " + std::to_string(label));
    }
    std::vector<cv::Mat> faces;
    std::vector<int> recorded;
    answers["probes"] >> faces;
    answers["labels"] >> recorded;
    ASSERT_FALSE(faces.empty());
    std::vector<int> labels;
    std::vector<double> distances;
    model->predictNearest(faces, labels, distances);
    EXPECT_EQ(labels, recorded);
}

} // namespace
} // namespace contract
