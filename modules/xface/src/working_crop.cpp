// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "working_crop.hpp"

#include <opencv2/imgproc.hpp>

namespace cv::xface {

Mat makeWorkingCrop(const Mat& grey, Size size)
{
    Mat crop;
    grey.convertTo(crop, CV_16S, kGreyLevel);
    resize(crop, crop, size, 0, 0, grey.cols > size.width ? INTER_AREA : INTER_LINEAR);
    return crop;
}

} // namespace cv::xface
