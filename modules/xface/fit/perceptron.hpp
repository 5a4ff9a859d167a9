// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_PERCEPTRON_HPP
#define XFACE_FIT_PERCEPTRON_HPP

#include <opencv2/core.hpp>

#include <functional>

namespace fit {

/// A network with one hidden layer and one output, trained by Adam (Kingma and Ba, 2015). Its first unit is linear,
/// and the others are those of a Rule. Inputs are CV_32F rows that end in a 1.
class Perceptron
{
public:
    /// Starts from random weights.
    Perceptron(int inputs, int units, cv::RNG& random);

    /// A column with the output for each row.
    cv::Mat_<float> apply(const cv::Mat& inputs) const;

    /// One step down the loss of a batch.
    /// @param slopeOf Gives the slope of a row's loss in its output.
    void train(const cv::Mat& inputs, const std::function<double(int row, double output)>& slopeOf,
               double rate);

    /// A row for each unit: its weight for each input, and then the output's weight for it.
    cv::Mat_<float> weights() const { return weights_.t(); }

private:
    /// The units' values for each row, and their slopes.
    std::pair<cv::Mat_<float>, cv::Mat_<float>> activate(const cv::Mat& inputs) const;

    cv::Mat_<float> weights_; ///< A column for each unit
    cv::Mat_<float> meanSlopes_;
    cv::Mat_<float> meanSquares_;
};

} // namespace fit

#endif
