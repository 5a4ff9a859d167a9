// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FIT_PERCEPTRON_HPP
#define XFACEKIT_FIT_PERCEPTRON_HPP

#include "detect/verifier.hpp"

namespace fit {

/// What the verifier learns from, a row for each view.
struct Examples
{
    void addFace(const cv::Mat1b& input, const cv::Vec4f& correction);
    void addOther(const cv::Mat1b& input);

    cv::Mat inputs;
    std::vector<cv::Vec<float, xfacekit::Verifier::kOutputs>> targets; ///< 1 and the correction, or zeros
};

/// Minimizes the logistic loss of the odds plus the Huber loss of the faces' corrections, with AdamW.
xfacekit::Verifier::Layers trainPerceptron(const Examples& examples, int steps, cv::RNG& random);

} // namespace fit

#endif
