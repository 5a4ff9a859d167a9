// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DNN_RECOGNIZER_HPP
#define OPENCV_XFACE_DNN_RECOGNIZER_HPP

#include "opencv2/xface/gallery_recognizer.hpp"

namespace cv {
namespace face {

//! @addtogroup xface
//! @{

/** @brief A pretrained face network as a FaceRecognizer, for one photo of each person or photos from the wild.

It takes any ONNX network that cv::FaceRecognizerSF takes. Faces are in colour, and in the 112x112 frame of
cv::FaceRecognizerSF::alignCrop(); other sizes are resized. It needs OpenCV's dnn module.

A model records the network's path and checksum, and reading it needs that file. If the network has moved, create
a recognizer from its new place, and read() the model into that.
*/
class CV_EXPORTS_W DnnRecognizer : public GalleryRecognizer
{
public:
    /** @brief Throws, with the cause, if the file is missing or holds no face network. */
    CV_WRAP static Ptr<DnnRecognizer> create(const String& networkFile);

    /** @brief Loads a saved model with the network that it records. */
    static Ptr<DnnRecognizer> load(const String& filename);

    /** @brief Returns the absolute path of the network. */
    CV_WRAP String getNetworkFile() const;

private:
    explicit DnnRecognizer(const std::shared_ptr<const xface::Design>& design);
};

//! @}

} // namespace face
} // namespace cv

#endif
