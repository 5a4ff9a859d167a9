// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_YUNET_HPP
#define XFACEKIT_YUNET_HPP

#include <opencv2/core.hpp>
#ifdef HAVE_OPENCV_DNN
#include <opencv2/dnn.hpp>
#endif

namespace xfacekit {

struct YunetFace
{
    cv::Rect2f box;
    cv::Point2f leftEye, rightEye, nose, leftMouth, rightMouth; ///< Left and right as the image has them
    float score = 0;
};

/// The OpenCV Zoo's YuNet of 2023 on plain cv::dnn, since cv::FaceDetectorYN cannot run it before OpenCV 4.8.
class Yunet
{
public:
    /// An image is padded to a multiple of this.
    static constexpr int kStride = 32;

    /// Throws if the file is missing or is not YuNet.
    explicit Yunet(const std::string& file);

    /// Returns the faces of a grey or BGR image, best first.
    std::vector<YunetFace> detect(const cv::Mat& image, float leastScore);

#ifdef HAVE_OPENCV_DNN
private:
    cv::dnn::Net network_;
#endif
};

} // namespace xfacekit

#endif
