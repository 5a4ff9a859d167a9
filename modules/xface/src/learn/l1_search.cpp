// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "l1_search.hpp"

#include "algebra.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

double dot(const std::vector<double>& a, const std::vector<double>& b)
{
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

} // namespace

bool orthonormalize(std::vector<double>& vector, const std::vector<std::vector<double>>& others)
{
    constexpr double kNegligible = 1e-7;
    const double before = std::sqrt(dot(vector, vector));
    for (const std::vector<double>& other : others)
    {
        const double along = dot(vector, other);
        for (size_t i = 0; i < vector.size(); ++i)
            vector[i] -= along * other[i];
    }
    const double length = std::sqrt(dot(vector, vector));
    if (length <= kNegligible * before)
        return false;
    for (double& value : vector)
        value /= length;
    return true;
}

L1Search::L1Search(const Mat& samples, const std::vector<std::vector<double>>& earlier,
                   std::vector<double> start)
    : samples_(samples), earlier_(earlier), direction_(std::move(start)), signedSum_(direction_.size()),
      polarities_(samples.cols)
{
}

bool L1Search::step()
{
    std::vector<float> weights(direction_.begin(), direction_.end());
    const Mat projections = product(Mat(1, samples_.rows, CV_32F, weights.data()), samples_);
    std::vector<schar> polarities(polarities_.size());
    std::transform(projections.ptr<float>(), projections.ptr<float>() + samples_.cols, polarities.begin(),
                   [](float projection) { return projection >= 0 ? 1 : -1; });

    // After the first steps few samples change sides, and only those change the sum.
    std::vector<int> flipped;
    for (int i = 0; i < samples_.cols; ++i)
        if (polarities[i] != polarities_[i])
            flipped.push_back(i);
    for (int axis = 0; axis < samples_.rows; ++axis)
    {
        const auto* values = samples_.ptr<float>(axis);
        double change = 0;
        for (const int i : flipped)
            change += static_cast<float>(polarities[i] - polarities_[i]) * values[i];
        signedSum_[axis] += change;
    }
    polarities_.swap(polarities);

    std::vector<double> next = signedSum_;
    if (flipped.empty() || !orthonormalize(next, earlier_))
        return false;
    direction_.swap(next);
    return true;
}

} // namespace cv::xface
