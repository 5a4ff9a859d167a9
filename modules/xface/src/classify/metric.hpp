// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_METRIC_HPP
#define OPENCV_XFACE_CLASSIFY_METRIC_HPP

#include "../storage/record.hpp"
#include "feature_space.hpp"

namespace cv::xface {

/// A symmetric linear map of features, which a group applies before it compares them: within each block it
/// shortens a few orthonormal directions, and then it scales the block. Features are CV_32F, a row a block.
class Metric
{
public:
    static constexpr int kMostDirections = 16;

    /// Changes nothing.
    explicit Metric(const FeatureSpace& space);

    /// All are CV_32F: a row of scales, a row for each direction, and a row of the shares of them that stay.
    Metric(Mat blockScales, Mat directions, Mat kept);

    static Metric fromRecord(const FeatureSpace& space, const Record& record);
    void putFields(Record& record) const;

    void apply(Mat& features) const;

    /// The length that the features would have after apply(), and at least 1. Takes each block's energy too.
    double lengthAfter(const Mat& features, const int* blockEnergies) const;

private:
    Mat blockScales_;
    Mat directions_;
    Mat directionColumns_;
    Mat kept_;
};

} // namespace cv::xface

#endif
