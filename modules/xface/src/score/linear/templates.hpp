// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_TEMPLATES_HPP
#define OPENCV_XFACE_SCORE_LINEAR_TEMPLATES_HPP

#include "linear_settings.hpp"

#include <vector>

namespace cv::xface {

/// Linear functions w . x / |P x| + b of a face's features x, where P is the prior.
/// Their weights are rounded to bytes, so a score is one integer dot product.
class Templates
{
public:
    Templates(const FeatureSpace& space, int count);

    static Templates read(const FeatureSpace& space, int count, const Record& record);
    void write(Record& record) const;

    int count() const { return weights_.rows; }

    /// Sets a function to gain * weights . x / |P x| + bias. Threads may set different ones at once.
    /// @param length That of the weights in the space where they were solved for.
    void set(int index, const Mat& weights, double gain, double bias, double length);

    double length(int index) const { return terms_(index, kLength); }

    /// Fills a row of scores for each row of values, given 1 / |P x| for each.
    void score(const Mat& values, const double* inverseLengths, Mat& scores) const;

private:
    enum Term
    {
        kGain,
        kBias,
        kLength,
        kTerms
    };

    void findOffset(int index);

    int zero_;
    Mat weights_;
    Mat_<float> terms_;
    std::vector<double> offsets_; ///< What the values' zero adds to each dot product
};

} // namespace cv::xface

#endif
