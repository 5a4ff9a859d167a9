// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Saves a model with its people's names, loads it, and enrols one more person without the earlier photos.

#include <opencv2/xface.hpp>
#include <xfacekit/load_faces.hpp>

#include <iostream>

int main(int argc, char** argv)
{
    const cv::CommandLineParser parser(argc, argv,
                                       "{@folder | | a sub-folder of cropped faces for each person}"
                                       "{@model  | | the file to write, such as faces.yml}");
    if (!parser.has("@model"))
    {
        parser.printMessage();
        return 2;
    }
    const auto file = parser.get<std::string>("@model");
    const xfacekit::FaceFinder asCropped({true, ""});
    const xfacekit::FaceSet all =
        xfacekit::loadFaces(xfacekit::listPhotos(parser.get<std::string>("@folder")), asCropped).faces;

    // The last person is left out for now.
    const int newcomer = static_cast<int>(all.names.size()) - 1;
    const xfacekit::FaceSet known = all.people(0, newcomer);
    const cv::Ptr<cv::face::FaceRecognizer> model = cv::face::L12D2PCANet::create();
    model->train(known.images, known.labels);
    for (int label = 0; label < newcomer; ++label)
        model->setLabelInfo(label, all.names[label]);
    model->setThreshold(50);
    model->write(file);

    // The file holds the names and the threshold too.
    const cv::Ptr<cv::face::FaceRecognizer> loaded = cv::Algorithm::load<cv::face::L12D2PCANet>(file);
    const auto nameOf = [&](const cv::Mat& face) {
        const int label = loaded->predict(face);
        return label == -1 ? "a stranger" : loaded->getLabelInfo(label);
    };
    xfacekit::FaceSet added = all.people(newcomer, newcomer + 1);
    const cv::Mat probe = added.images.at(added.size() - 1);
    std::cout << "Before the update, " << all.names[newcomer] << " is " << nameOf(probe) << '\n';

    added = added.photos(0, added.size() - 1);
    loaded->update(added.images, added.labels);
    loaded->setLabelInfo(newcomer, all.names[newcomer]);
    loaded->write(file);
    std::cout << "After the update, " << all.names[newcomer] << " is " << nameOf(probe) << '\n';
    return 0;
}
