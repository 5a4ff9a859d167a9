// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_TEMPLATES_HPP
#define OPENCV_XFACE_SCORE_LINEAR_TEMPLATES_HPP

#include "linear_settings.hpp"

#include <vector>

namespace cv::xface {

/// Faces x as templates take them, with a row or an element for each.
struct EncodedProbes
{
    Mat values;
    std::vector<double> inverseLengths{}; ///< 1 / |P x|
    Mat sketches{};                       ///< Of P x. Empty if every score is to be exact
    double listedShare = 1; ///< With sketches: the share of the templates whose scores are made exact
};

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
    /// @param length What the function was divided by: see Scorer::weightLength().
    void set(int index, const Mat& weights, double gain, double bias, double length);

    double length(int index) const { return terms_(index, kLength); }

    /// Fills a row of scores for each probe. With sketches, only the highest few are sure to be exact.
    void score(const EncodedProbes& probes, Mat& scores) const;

private:
    enum Term
    {
        kGain,
        kBias,
        kLength,
        kTerms
    };

    void summarize(int index);
    double toScore(int index, double product, double inverseLength) const;
    void scoreShortlist(const EncodedProbes& probes, int probe, double* scores) const;

    int zero_;
    Mat weights_;
    Mat_<float> terms_;
    std::vector<double> offsets_; ///< What the values' zero adds to each dot product
    std::vector<double> norms_;   ///< Of gain * weights
    Mat sketches_;
};

} // namespace cv::xface

#endif
