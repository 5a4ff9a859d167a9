// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// What DnnRecognizer adds to the contract: a file of the user's, which can be wrong or go missing.

#include "contract.hpp"
#include "tiny_network.hpp"

#include <opencv2/xface.hpp>

namespace contract {
namespace {

using cv::face::DnnRecognizer;

#ifdef HAVE_OPENCV_DNN

class Dnn : public FolderTest
{
protected:
    std::string written(const std::string& name, const std::string& bytes) const
    {
        writeFile(path(name), bytes);
        return path(name);
    }
};

TEST_F(Dnn, WhatIsNoFaceNetworkIsRefusedWithTheCause)
{
    const std::vector<float> average(27, 1.F / 27);
    const std::string good = readFile(tinyNetworkFile());
    EXPECT_REFUSED(DnnRecognizer::create(path("none.onnx")), StsBadArg, "none.onnx' cannot be read");
    EXPECT_REFUSED(DnnRecognizer::create(path("")), StsBadArg, "cannot be read");
    EXPECT_REFUSED(DnnRecognizer::create(written("empty.onnx", "")), StsBadArg, "is empty");
    EXPECT_REFUSED(DnnRecognizer::create(written("page.onnx", "<html>")), StsBadArg, "is no ONNX network");
    EXPECT_REFUSED(DnnRecognizer::create(written("cut.onnx", good.substr(0, 200))), StsBadArg,
                   "is no ONNX network");
    EXPECT_REFUSED(DnnRecognizer::create(written("few.onnx", tinyNetwork(28, average))), StsBadArg,
                   "gives 4 numbers");
    EXPECT_REFUSED(DnnRecognizer::create(written("same.onnx", tinyNetwork(4, average, 1000))), StsBadArg,
                   "do not tell people apart");
    EXPECT_REFUSED(DnnRecognizer::create(written("zero.onnx", tinyNetwork(4, std::vector<float>(27)))),
                   StsBadArg, "do not tell people apart");
}

TEST_F(Dnn, ANetworkThatFindsAllFacesAlikeIsRefusedAtTraining)
{
    // Coarse brightness differs between clouds of noise, and hardly between faces.
    const Recognizer model = DnnRecognizer::create(
        written("coarse.onnx", tinyNetwork(14, std::vector<float>(27, 1.F / 27), -128)));
    std::vector<cv::Mat> dark;
    for (const cv::Mat& face : gallery().images)
        dark.emplace_back(face / 4);
    EXPECT_REFUSED(model->train(dark, gallery().labels), StsBadArg, "do not tell people apart");
    EXPECT_TRUE(model->empty());
}

TEST_F(Dnn, AModelNeedsTheVeryNetworkThatItWasTrainedWith)
{
    const std::string network = readFile(tinyNetworkFile());
    const Recognizer model = DnnRecognizer::create(written("a.onnx", network));
    model->train(gallery().images, gallery().labels);
    model->save(path("m.yml"));
    EXPECT_EQ(describe(cv::face::loadRecognizer(path("m.yml"))), describe(model));

    std::filesystem::rename(path("a.onnx"), path("moved.onnx"));
    EXPECT_REFUSED(cv::face::loadRecognizer(path("m.yml")), StsBadArg, "a.onnx' cannot be read");
    written("a.onnx", tinyNetwork(4, std::vector<float>(27, 1)));
    EXPECT_REFUSED(cv::face::loadRecognizer(path("m.yml")), StsBadArg, "checksum differs");

    const cv::Ptr<DnnRecognizer> moved = DnnRecognizer::create(path("moved.onnx"));
    moved->read(path("m.yml"));
    EXPECT_EQ(describe(moved), describe(model));
    EXPECT_EQ(moved->getNetworkFile(), path("moved.onnx"));
}

#else

TEST(Dnn, ABuildWithoutItSaysSo)
{
    EXPECT_REFUSED(DnnRecognizer::create(tinyNetworkFile()), StsNotImplemented, "built without it");
}

#endif

} // namespace
} // namespace contract
