// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_MODEL_ACCESS_HPP
#define XFACE_FIT_MODEL_ACCESS_HPP

#include "pipeline/model.hpp"

#include <opencv2/xface.hpp>

namespace fit {

/// The model inside a recognizer.
inline cv::xface::Model modelOf(const cv::face::GalleryRecognizer& recognizer)
{
    struct Access : cv::face::GalleryRecognizer
    {
        using GalleryRecognizer::model;
    };
    return *(recognizer.*&Access::model)();
}

} // namespace fit

#endif
