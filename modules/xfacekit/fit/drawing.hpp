// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FIT_DRAWING_HPP
#define XFACEKIT_FIT_DRAWING_HPP

#include "detect/pyramid.hpp"

namespace fit {

using xfacekit::FacePose;

/// A grey photo with one face.
struct Portrait
{
    cv::Mat image;
    FacePose face;
};

/// Draws a picture without an upright face: overlapping shapes of all sizes, which have the statistics of natural
/// images (Lee, Mumford and Huang, 2001), with strokes, lettering, and pieces of the portraits turned over.
cv::Mat drawClutter(const std::vector<Portrait>& portraits, cv::RNG& random);

/// Sets the face before a piece of the background, at any size from small to sharp, and spoils it as a camera may.
/// Some get a mask, glasses, something in front of them or a hard shadow, and some lie at the photo's edge.
Portrait stage(Portrait portrait, const cv::Mat& background, cv::RNG& random);

} // namespace fit

#endif
