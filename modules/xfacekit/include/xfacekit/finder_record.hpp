// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FINDER_RECORD_HPP
#define XFACEKIT_FINDER_RECORD_HPP

#include "xfacekit/face_finder.hpp"

#include <opencv2/xface/gallery_recognizer.hpp>

namespace xfacekit {

/// Notes in a model's metadata how its crops are made.
void recordFinder(cv::face::GalleryRecognizer& recognizer, const FinderOptions& options);

/// Tells how a model's crops were made. One that records nothing takes cropped faces.
FinderOptions recordedFinder(const cv::face::GalleryRecognizer& recognizer);

} // namespace xfacekit

#endif
