// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_L1_SEARCH_HPP
#define OPENCV_XFACE_LEARN_L1_SEARCH_HPP

#include <opencv2/core.hpp>

#include <vector>

namespace cv::xface {

/// Removes from a vector its parts along orthonormal ones and scales it to unit length.
/// Returns false, and leaves it unusable, if next to nothing was left.
bool orthonormalize(std::vector<double>& vector, const std::vector<std::vector<double>>& others);

/// Algorithms 1 and 2 of Li, Wu and Kittler (2019): climbs to a local maximum of sum |w . x| over unit w.
///
/// Keeping w orthogonal to the earlier directions equals deflating every sample by them (Eq. 4 and 7).
class L1Search
{
public:
    /// The samples are CV_32F columns. They and the earlier directions must outlive the search.
    /// The start is a unit vector orthogonal to those directions.
    L1Search(const Mat& samples, const std::vector<std::vector<double>>& earlier, std::vector<double> start);

    /// Sets w along the sum of the samples, each with the sign of w . x. Returns false at a fixed point.
    bool step();

    const std::vector<double>& direction() const { return direction_; }

private:
    const Mat& samples_;
    const std::vector<std::vector<double>>& earlier_;
    std::vector<double> direction_;
    std::vector<double> signedSum_;
    std::vector<schar> polarities_;
};

} // namespace cv::xface

#endif
