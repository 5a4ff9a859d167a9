// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_TEMPLATES_HPP
#define OPENCV_XFACE_CLASSIFY_TEMPLATES_HPP

#include "metric.hpp"

#include <vector>

namespace cv::xface {

/// Faces to be scored. They lie in this thread's scratch memory, until the next are made.
struct Probes
{
    Probes(const FeatureSpace& space, Mat rows);

    Mat values;                     // A row for each face
    Mat features;                   // CV_32F, the blocks of each face in turn
    std::vector<int> blockEnergies; // Likewise
};

/// Linear functions of a face's features, after a metric is applied and their length is made 1.
/// Their weights are rounded to bytes, so a score is one integer dot product.
class Templates
{
public:
    Templates(const FeatureSpace& space, Metric metric, int count);

    static Templates fromRecord(const FeatureSpace& space, int count, const Record& record);
    void putFields(Record& record) const;

    int count() const { return weights_.rows; }

    /// Sets a function to gain * weights . x + bias, and spoils the weights. Threads may set different ones at once.
    void set(int index, Mat& weights, double gain, double bias);

    /// The length of a function's weight vector.
    double length(int index) const { return terms_.at<float>(index, kLength); }

    /// Fills a CV_64F matrix with a row of scores for each probe.
    void score(const Probes& probes, Mat& scores) const;

private:
    enum Term
    {
        kGain,
        kBias,
        kLength,
        kTerms
    };

    void sumWeights(int index);

    FeatureSpace space_;
    Metric metric_;
    Mat weights_;
    Mat terms_;
    std::vector<double> weightSums_;
};

} // namespace cv::xface

#endif
