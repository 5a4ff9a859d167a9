// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_MATCHER_HPP
#define OPENCV_XFACE_MATCHER_HPP

#include "model.hpp"

#include <vector>

namespace cv::xface {

struct Match
{
    int label;
    double distance;
};

/// A model and the scale of its distances: all that a prediction needs. Ties go to the lowest label.
struct Matcher
{
    /// The largest factor by which calibration stretches or shrinks distances.
    static constexpr double kMaxScale = 1e12;

    ModelPtr model;
    double scale = 1;

    /// The people enrolled. Throws if there are none.
    const std::vector<Person>& gallery() const;

    /// The place of a label in the gallery. Throws if it is not enrolled.
    size_t indexOf(int label) const;

    /// Writes gallery().size() distances.
    void measure(InputArray face, double* distances) const;

    /// The nearest people, best first.
    std::vector<Match> top(InputArray face, int count) const;

    /// The nearest person to each face, on all threads.
    std::vector<Match> nearest(const std::vector<Mat>& faces) const;

    double compare(InputArray first, InputArray second) const;

    /// The same model, on the scale that puts this share of the strangers below kStrangerDistance.
    Matcher calibrated(const std::vector<Mat>& strangers, double rate) const;
};

} // namespace cv::xface

#endif
