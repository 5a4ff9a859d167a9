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

/// The working crop of a caller's grey, BGR or BGRA image of any depth. Throws if it is unusable.
Mat toCrop(const Mat& image, Size workingSize, ImageName name);

/// The working crop of the one image that a caller passed.
Mat toCrop(InputArray image, Size workingSize, const char* noun = "The face");

/// True if a crop is flat, or all but flat, and so shows nobody.
bool isBlank(const Mat& crop);

/// The images of a caller's list, which share its pixels.
std::vector<Mat> toImages(InputArrayOfArrays src);

/// Checks the labels now, and each image when its crop is asked for.
Photos toPhotos(std::vector<Mat> images, InputArray labels, Size workingSize);

} // namespace cv::xface

#endif
