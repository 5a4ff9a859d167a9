// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_DUPLICATES_HPP
#define XFACEKIT_DUPLICATES_HPP

#include <opencv2/xface/gallery_recognizer.hpp>

#include <map>

// Duplicate enrolment: one face under two labels, of which a recognizer can then be sure of neither.

namespace xfacekit {

using CropsByLabel = std::map<int, std::vector<cv::Mat>>;

/// Maps each newcomer who passes for somebody enrolled to that person. A model without a scale finds none.
std::map<int, int> findAlreadyEnrolled(const cv::face::GalleryRecognizer& recognizer,
                                       const CropsByLabel& newcomers);

/// Maps each of these people who passes for another of them to that other. The recognizer holds them all.
std::map<int, int> findEnrolledTwice(const cv::face::GalleryRecognizer& recognizer,
                                     const CropsByLabel& people);

} // namespace xfacekit

#endif
