// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_TRAINING_SET_HPP
#define OPENCV_XFACE_CLASSIFY_TRAINING_SET_HPP

#include "../progress.hpp"
#include "dual_solution.hpp"
#include "member.hpp"
#include "templates.hpp"

namespace cv::xface {

/// The photos of a group, in its metric, as the linear classifiers learn from them.
class TrainingSet
{
public:
    TrainingSet(const Classifier& classifier, const std::vector<Member>& members);

    /// The rows of each member's photos.
    const std::vector<Range>& people() const { return people_; }

    /// The CV_32F cosines between all photos.
    Mat gram(Progress progress) const;

    Templates toTemplates(const DualSolution& solution) const;

private:
    int photos() const { return people_.back().end; }
    void setRow(int row, const std::uint8_t* packed);

    FeatureSpace space_;
    Metric metric_;
    std::vector<Range> people_;
    Mat values_; // A row for each photo, then rows of zeros up to a multiple of four
    std::vector<double> sums_;
    std::vector<double> inverseLengths_;
};

} // namespace cv::xface

#endif
