// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "perceptron.hpp"

#include "learn/algebra.hpp"
#include "learn/vectors.hpp"

#include <utility>

namespace fit {

using cv::Mat;
using cv::Mat_;

Perceptron::Perceptron(int inputs, int units, cv::RNG& random)
    : weights_(inputs + 1, units), meanSlopes_(weights_.size(), 0.F), meanSquares_(weights_.size(), 0.F)
{
    constexpr double kInitialWeight = 0.2;
    random.fill(weights_, cv::RNG::NORMAL, 0, kInitialWeight);
}

std::pair<Mat_<float>, Mat_<float>> Perceptron::activate(const Mat& inputs) const
{
    // t / sqrt(1 + t^2) has the slope (1 + t^2)^-1.5.
    const Mat sums = cv::xface::product(inputs, weights_.rowRange(0, inputs.cols));
    Mat gains;
    cv::pow(sums.mul(sums) + 1, -0.5, gains);
    gains.col(0).setTo(1);
    return {sums.mul(gains), gains.mul(gains).mul(gains)};
}

Mat_<float> Perceptron::apply(const Mat& inputs) const
{
    constexpr int kRowsInCache = 256;
    Mat_<float> outputs(inputs.rows, 1);
    for (int first = 0; first < inputs.rows; first += kRowsInCache)
    {
        const Mat_<float> values =
            activate(inputs.rowRange(first, std::min(first + kRowsInCache, inputs.rows))).first;
        for (int row = 0; row < values.rows; ++row)
            outputs(first + row) = cv::xface::dot(values[row], weights_[inputs.cols], values.cols);
    }
    return outputs;
}

void Perceptron::train(const Mat& inputs, const std::function<double(int, double)>& slopeOf, double rate)
{
    auto [values, slopes] = activate(inputs);
    const float* outputWeights = weights_[inputs.cols];
    Mat_<float> gradient(weights_.size(), 0.F);
    for (int row = 0; row < inputs.rows; ++row)
    {
        const auto error =
            static_cast<float>(slopeOf(row, cv::xface::dot(values[row], outputWeights, values.cols)));
        for (int unit = 0; unit < values.cols; ++unit)
        {
            slopes(row, unit) *= error * outputWeights[unit];
            gradient(inputs.cols, unit) += error * values(row, unit);
        }
    }
    cv::xface::addTransposedProduct(inputs, slopes, gradient.rowRange(0, inputs.cols));

    constexpr float kWeightDecay = 1e-5F;
    for (int i = 0; std::cmp_less(i, weights_.total()); ++i)
    {
        const float slope = gradient(i) + kWeightDecay * weights_(i);
        meanSlopes_(i) += (slope - meanSlopes_(i)) / 10;
        meanSquares_(i) += (slope * slope - meanSquares_(i)) / 100;
        weights_(i) -= static_cast<float>(rate * meanSlopes_(i) / (std::sqrt(meanSquares_(i)) + 1e-9));
    }
}

} // namespace fit
