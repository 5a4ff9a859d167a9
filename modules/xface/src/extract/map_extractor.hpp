// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_MAP_EXTRACTOR_HPP
#define OPENCV_XFACE_EXTRACT_MAP_EXTRACTOR_HPP

#include "edge_maps.hpp"
#include "extractor.hpp"

#include <optional>

namespace cv::xface {

/// The vectors that a subspace method cuts an image into, and finds directions among.
enum class Lines
{
    WholeImage,
    Rows,
    Columns
};

/// Gives the image that a subspace method works on, grey levels or edge maps, with its lines one after another.
class MapExtractor final : public Extractor
{
public:
    MapExtractor(Size workingSize, bool edgeMaps, Lines lines);

    int lineLength() const;

    /// The CV_32F lines of a sample, or of a mean of samples, in the units of the image.
    Mat toLines(const Mat& sample) const;

    CropFormat cropFormat() const override { return {workingSize_}; }
    int sampleLength() const override { return imageSize_.area(); }
    int sampleDepth() const override { return CV_8S; }
    void extract(const Mat& crop, Mat sample) const override;
    void decode(const Mat& sample, Mat& features) const override;
    int regionColumns() const override;
    Mat features(const Mat& crop) const override;

private:
    std::optional<EdgeMaps> edgeMaps_;
    Size workingSize_;
    Size imageSize_;
    Lines lines_;
};

} // namespace cv::xface

#endif
