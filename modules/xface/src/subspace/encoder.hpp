// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_ENCODER_HPP
#define OPENCV_XFACE_SUBSPACE_ENCODER_HPP

#include "edge_maps.hpp"

#include <optional>

namespace cv::xface {

/// The vectors that a method cuts an image into, and finds directions among.
enum class Lines
{
    WholeImage,
    Rows,
    Columns
};

/// Turns working crops into samples. A sample is the image that a method works on, grey levels or edge maps,
/// as one CV_8S row that holds its lines one after another.
class Encoder
{
public:
    Encoder(Size workingSize, bool edgeMaps, Lines lines);

    int sampleLength() const { return imageSize_.area(); }
    int lineLength() const;

    Mat encode(const Mat& crop) const;

    /// The CV_32F lines of a sample, or of a mean of samples, in the units of the image.
    Mat decodeLines(const Mat& sample) const;

private:
    std::optional<EdgeMaps> edgeMaps_;
    Size imageSize_;
    Lines lines_;
};

} // namespace cv::xface

#endif
