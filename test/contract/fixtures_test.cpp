// This file is part of xface. It is subject to the license terms in the LICENSE
// file found in the top-level directory of this distribution.

// The models in test/fixtures were saved once, and must give the same answers
// on every machine.

#include "contract.hpp"

#include <set>

namespace contract {
namespace {

TEST(Fixtures, EveryRecognizersStoredModelGivesItsStoredAnswers)
{
    const std::string folder = XFACE_FIXTURES "/";
    const cv::FileStorage answers(folder + "answers.yml", cv::FileStorage::READ);
    std::vector<cv::Mat> faces;
    answers["probes"] >> faces;
    ASSERT_FALSE(faces.empty());

    std::set<std::string> algorithms;
    for (const cv::FileNode& entry : answers["models"])
    {
        SCOPED_TRACE(entry["file"].string());
        const Recognizer model = cv::face::loadRecognizer(folder + entry["file"].string());
        algorithms.insert(model->getAlgorithm());
        EXPECT_EQ(peopleOf(model), (std::map<int, int>{{0, 2}, {1, 2}, {2, 2}}));
        EXPECT_EQ(model->getLabelInfo(1), "Zo\xC3\xAB");
        EXPECT_EQ(model->getThreshold(), 50);

        const cv::Mat_<double> expected = entry["distances"].mat();
        for (int probe = 0; probe < static_cast<int>(faces.size()); ++probe)
            for (const auto& [label, distance] : distancesTo(model, faces[probe]))
                EXPECT_NEAR(distance, expected(probe, label), 1e-3)
                    << "probe " << probe << ", label " << label;

        model->update(std::vector{faces.back()}, std::vector{9});
        model->remove(0);
        EXPECT_EQ(peopleOf(model), (std::map<int, int>{{1, 2}, {2, 2}, {9, 1}}));
        EXPECT_LT(model->verify(faces.back(), 9), model->verify(faces.back(), 1));
    }
    EXPECT_EQ(algorithms.size(), cv::face::getRecognizerNames().size());
}

} // namespace
} // namespace contract
