// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PIPELINE_RANKING_HPP
#define OPENCV_XFACE_PIPELINE_RANKING_HPP

#include "model.hpp"

#include <vector>

// From distances to people. Ties go to the lowest label.

namespace cv::xface {

struct Match
{
    int label;
    double distance;
};

/// The nearest people by a distance for each, best first.
std::vector<Match> rankPeople(const Gallery& gallery, const Mat_<double>& distances, int count);

/// The nearest person to each of so many faces, on all threads. They are asked for a few at a time.
std::vector<Match> findNearest(const Model& model, int count, const std::function<Probes(Range)>& faces);

} // namespace cv::xface

#endif
