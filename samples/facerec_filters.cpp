// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Shows what the recognizers learn. From the top: L12D2PCANet's filters of stage 1 and 2, a face's stage 1 maps
// and code maps, and DCI's common images.

#include <opencv2/highgui.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/xface.hpp>
#include <xfacekit/load_faces.hpp>

namespace {

constexpr int kTile = 96;
constexpr int kGap = 4;
constexpr int kColumns = 8;

/// Appends a row with the first few images, each stretched from black to white.
void addRow(cv::Mat& picture, const std::vector<cv::Mat>& images, int interpolation)
{
    cv::Mat row(kTile + kGap, kColumns * (kTile + kGap), CV_8UC1, cv::Scalar(255));
    for (int i = 0; i < std::min(kColumns, static_cast<int>(images.size())); ++i)
    {
        cv::Mat grey;
        cv::normalize(images[i], grey, 0, 255, cv::NORM_MINMAX, CV_8U);
        const cv::Rect tile(i * (kTile + kGap) + kGap / 2, kGap / 2, kTile, kTile);
        cv::resize(grey, row(tile), tile.size(), 0, 0, interpolation);
    }
    picture.push_back(row);
}

} // namespace

int main(int argc, char** argv)
{
    const cv::CommandLineParser parser(argc, argv,
                                       "{@folder  | | a sub-folder of cropped faces for each person}"
                                       "{@picture | | write the picture to this file, in place of a window}");
    if (!parser.has("@folder"))
    {
        parser.printMessage();
        return 2;
    }
    const xfacekit::FaceFinder asCropped({true, ""});
    const xfacekit::FaceSet faces =
        xfacekit::loadFaces(xfacekit::listPhotos(parser.get<std::string>("@folder")), asCropped).faces;
    cv::Mat picture;
    std::vector<cv::Mat> images;

    const auto network = cv::face::L12D2PCANet::create();
    network->train(faces.images, faces.labels);
    for (const int stage : {1, 2})
    {
        network->getFilters(stage, images);
        addRow(picture, images, cv::INTER_NEAREST);
    }
    network->getStageMaps(faces.images[0], 1, images);
    addRow(picture, images, cv::INTER_LINEAR);
    network->getCodeMaps(faces.images[0], images);
    addRow(picture, images, cv::INTER_NEAREST);

    // The paper's DCI works on grey levels, so its common images look like faces.
    const auto dci = cv::face::DCI::create(cv::face::DCIParams::paper({kTile, kTile}));
    dci->train(faces.images, faces.labels);
    dci->getCommonImages(images);
    addRow(picture, images, cv::INTER_LINEAR);

    if (parser.has("@picture"))
        return cv::imwrite(parser.get<std::string>("@picture"), picture) ? 0 : 1;
    cv::imshow("What xface learns", picture);
    cv::waitKey();
    return 0;
}
