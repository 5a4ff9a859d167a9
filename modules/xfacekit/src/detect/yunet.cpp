// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "yunet.hpp"

#include "xfacekit/utf8_path.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <filesystem>

namespace xfacekit {

#ifdef HAVE_OPENCV_DNN
namespace {

/// Of two boxes whose intersection over union is above this, the weaker is dropped.
constexpr float kMostOverlap = 0.3F;

/// Each cell of a grid proposes a face, in units of the cell's side from its corner.
void decodeGrid(const cv::Mat* outputs, cv::Size image, int stride, float leastScore,
                std::vector<YunetFace>& faces)
{
    const cv::Size grid = image / stride;
    const auto cells = static_cast<size_t>(grid.area());
    if (outputs[0].total() != cells || outputs[1].total() != cells || outputs[2].total() != 4 * cells ||
        outputs[3].total() != 10 * cells)
        CV_Error(cv::Error::StsUnmatchedSizes, "its outputs have other sizes");
    for (int cell = 0; cell < grid.area(); ++cell)
    {
        const float score = std::sqrt(std::clamp(outputs[0].ptr<float>()[cell], 0.F, 1.F) *
                                      std::clamp(outputs[1].ptr<float>()[cell], 0.F, 1.F));
        if (score < leastScore)
            continue;
        const cv::Point2f corner = cv::Point(cell % grid.width, cell / grid.width);
        const auto pointAt = [&](const float* xy) { return (corner + cv::Point2f(xy[0], xy[1])) * stride; };
        const float* box = outputs[2].ptr<float>() + 4 * cell;
        const float* marks = outputs[3].ptr<float>() + 10 * cell;
        const cv::Point2f half = cv::Point2f(std::exp(box[2]), std::exp(box[3])) * stride / 2;
        faces.push_back({{pointAt(box) - half, pointAt(box) + half},
                         pointAt(marks),
                         pointAt(marks + 2),
                         pointAt(marks + 4),
                         pointAt(marks + 6),
                         pointAt(marks + 8),
                         score});
    }
}

} // namespace

Yunet::Yunet(const std::string& file)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(utf8Path(file), ignored))
        CV_Error(cv::Error::StsObjectNotFound, "the YuNet file " + file + " is missing");
    try
    {
        network_ = cv::dnn::readNetFromONNX(file);
        detect(cv::Mat::zeros(kStride, kStride, CV_8UC3), 1);
    }
    catch (const cv::Exception& error)
    {
        CV_Error(cv::Error::StsParseError,
                 file + " is not a YuNet file that this OpenCV can run: " + error.err);
    }
}

std::vector<YunetFace> Yunet::detect(const cv::Mat& image, float leastScore)
{
    cv::Mat input;
    cv::copyMakeBorder(image, input, 0, -image.rows & (kStride - 1), 0, -image.cols & (kStride - 1),
                       cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
    if (input.channels() == 1)
        cv::cvtColor(input, input, cv::COLOR_GRAY2BGR);
    network_.setInput(cv::dnn::blobFromImage(input));
    const std::vector<std::string> names{"cls_8",   "obj_8",  "bbox_8", "kps_8",  "cls_16",  "obj_16",
                                         "bbox_16", "kps_16", "cls_32", "obj_32", "bbox_32", "kps_32"};
    std::vector<cv::Mat> outputs;
    network_.forward(outputs, names);

    std::vector<YunetFace> proposed;
    for (int grid = 0; grid < 3; ++grid)
        decodeGrid(&outputs[4 * grid], input.size(), 8 << grid, leastScore, proposed);
    std::vector<cv::Rect2d> boxes;
    std::vector<float> scores;
    for (const YunetFace& face : proposed)
    {
        boxes.emplace_back(face.box);
        scores.push_back(face.score);
    }
    std::vector<int> kept;
    cv::dnn::NMSBoxes(boxes, scores, 0, kMostOverlap, kept);
    std::vector<YunetFace> faces(kept.size());
    std::ranges::transform(kept, faces.begin(), [&](int index) { return proposed[index]; });
    return faces;
}

#else

Yunet::Yunet(const std::string& /*file*/)
{
    CV_Error(cv::Error::StsNotImplemented, "YuNet needs OpenCV's dnn module, and xface was built without it");
}

std::vector<YunetFace> Yunet::detect(const cv::Mat& /*image*/, float /*leastScore*/)
{
    return {};
}

#endif

} // namespace xfacekit
