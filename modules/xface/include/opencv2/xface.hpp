// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_HPP
#define OPENCV_XFACE_HPP

/** @defgroup xface Face recognizers with nothing to download

Drop-in cv::face::FaceRecognizer classes that are ready for the photos that you enrol:
@code{.cpp}
cv::Ptr<cv::face::FaceRecognizer> model = cv::face::L12D2PCANet::create();
@endcode
cv::face::GalleryRecognizer describes what they have in common.
*/

#include "opencv2/xface/dnn_recognizer.hpp"
#include "opencv2/xface/gallery_recognizer.hpp"
#include "opencv2/xface/networks.hpp"
#include "opencv2/xface/subspaces.hpp"

#endif
