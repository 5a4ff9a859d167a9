// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_INPUT_HPP
#define OPENCV_XFACE_INPUT_HPP

#include "photos.hpp"

#include <opencv2/core.hpp>

#include <vector>

namespace cv::xface {

/// What an error calls an image: "The face", or "Image" and its index.
struct ImageName
{
    const char* noun;
    int index = -1;
};

/// The crop of a caller's grey, BGR or BGRA image of any depth. Throws if it is unusable.
Mat toCrop(const Mat& image, CropFormat cropFormat, ImageName name);

/// The crop of the one image that a caller passed.
Mat toCrop(InputArray image, CropFormat cropFormat, const char* noun = "The face");

/// The images of a caller's list, which share its pixels.
std::vector<Mat> toImages(InputArrayOfArrays src);

/// Checks the labels now, and each image when its crop is asked for.
Photos toPhotos(std::vector<Mat> images, InputArray labels, CropFormat cropFormat);

} // namespace cv::xface

#endif
