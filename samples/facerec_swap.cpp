// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// A program written for LBPHFaceRecognizer needs one line changed to use xface.

#include <opencv2/imgcodecs.hpp>
#include <opencv2/xface.hpp>

#include <filesystem>
#include <iostream>
#include <map>

namespace {

struct Faces
{
    std::vector<cv::Mat> images;
    std::vector<int> labels;
};

/// Reads FOLDER/person/photo. The first two photos of each person are for training, and the rest for testing.
void readFaces(const std::string& folder, Faces& training, Faces& test)
{
    std::vector<cv::String> files;
    cv::glob(folder, files, true);
    std::map<std::filesystem::path, int> labels;
    std::map<int, int> photos;
    for (const cv::String& file : files)
    {
        const cv::Mat image = cv::imread(file, cv::IMREAD_GRAYSCALE);
        if (image.empty())
            continue;
        const int label =
            labels.emplace(std::filesystem::path(file).parent_path(), labels.size()).first->second;
        Faces& faces = ++photos[label] <= 2 ? training : test;
        faces.images.push_back(image);
        faces.labels.push_back(label);
    }
}

void trainAndTest(const cv::Ptr<cv::face::FaceRecognizer>& model, const Faces& training, const Faces& test)
{
    model->train(training.images, training.labels);
    int right = 0;
    for (size_t i = 0; i < test.images.size(); ++i)
        right += model->predict(test.images[i]) == test.labels[i] ? 1 : 0;
    std::cout << model->getDefaultName() << ": " << right << " of " << test.images.size() << " right\n";
}

} // namespace

int main(int argc, char** argv)
{
    const cv::CommandLineParser parser(argc, argv,
                                       "{@folder | | a sub-folder of cropped faces for each person}");
    if (!parser.has("@folder"))
    {
        parser.printMessage();
        return 2;
    }
    Faces training;
    Faces test;
    readFaces(parser.get<std::string>("@folder"), training, test);

    trainAndTest(cv::face::LBPHFaceRecognizer::create(), training, test);
    trainAndTest(cv::face::L12D2PCANet::create(), training, test);
    return 0;
}
