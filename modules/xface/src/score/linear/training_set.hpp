// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_TRAINING_SET_HPP
#define OPENCV_XFACE_SCORE_LINEAR_TRAINING_SET_HPP

#include "common/progress.hpp"
#include "metric.hpp"
#include "score/dual_solution.hpp"
#include "templates.hpp"

namespace cv::xface {

/// The photos of a group and then its negatives, as the linear classifiers learn from them.
///
/// The row of a photo x is M P x / (g |P x|), for the prior P and the group's metric M. The constant g gives the
/// rows a mean length of 1.
class TrainingSet
{
public:
    /// The settings must outlive it.
    TrainingSet(const LinearSettings& settings, const std::vector<Person>& people, const Mat& negatives);

    /// The rows of each person's photos.
    const std::vector<Range>& people() const { return people_; }

    /// The CV_32F dot products between all rows.
    Mat gram(Progress progress) const;

    Templates toTemplates(const DualSolution& solution) const;

private:
    int photos() const { return static_cast<int>(sums_.size()); }

    const LinearSettings& settings_;
    Metric metric_;
    std::vector<Range> people_;
    Mat values_; ///< M P x for each photo, then rows of zeros up to a multiple of four
    std::vector<double> sums_;
    std::vector<double> inverseLengths_; ///< 1 / (g |P x|)
    double metricGain_ = 1;              ///< g
};

} // namespace cv::xface

#endif
