// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "perceptron.hpp"

#include <utility>

namespace fit {
namespace {

using xfacekit::Verifier;

constexpr int kWidths[] = {Verifier::kInputs, 128, 48, Verifier::kOutputs};
constexpr int kBatchRows = 256;
constexpr float kFirstRate = 0.003F;
constexpr float kWeightDecay = 0.1F;

/// The share of the inputs that is hidden at each step, since the faces are few.
constexpr float kDropout = 0.1F;

/// An error of a correction costs its square up to this, and in proportion beyond.
constexpr float kSmallError = 0.05F;
constexpr float kCorrectionWeight = 1;

/// A layer's weights, and Adam's running means of their gradients.
struct Learner
{
    cv::Mat1f weights, mean, meanSquare;

    void step(const cv::Mat1f& gradient, float rate)
    {
        for (int i = 0; std::cmp_less(i, weights.total()); ++i)
        {
            const float slope = gradient[0][i];
            const float first = mean[0][i] += 0.1F * (slope - mean[0][i]);
            const float second = meanSquare[0][i] += 0.01F * (slope * slope + 1e-12F - meanSquare[0][i]);
            weights[0][i] -= rate * (first / std::sqrt(second) + kWeightDecay * weights[0][i]);
        }
    }
};

cv::Mat1f withOnes(const cv::Mat1f& values)
{
    cv::Mat1f longer;
    cv::copyMakeBorder(values, longer, 0, 0, 0, 1, cv::BORDER_CONSTANT, 1);
    return longer;
}

/// The loss's gradient with respect to the outputs.
cv::Mat1f errorsOf(const cv::Mat1f& outputs, const cv::Mat1f& targets)
{
    cv::Mat1f errors(outputs.size());
    for (int row = 0; row < outputs.rows; ++row)
    {
        const float isFace = targets(row, 0);
        errors(row, 0) = 1 / (1 + std::exp(-std::clamp(outputs(row, 0), -20.F, 20.F))) - isFace;
        for (int i = 1; i < outputs.cols; ++i)
            errors(row, i) = isFace * kCorrectionWeight *
                             std::clamp((outputs(row, i) - targets(row, i)) / kSmallError, -1.F, 1.F);
    }
    return errors;
}

void learnBatch(std::vector<Learner>& layers, cv::Mat1f values, const cv::Mat1f& targets, float rate)
{
    std::vector<cv::Mat1f> inputs;
    for (const Learner& layer : layers)
    {
        inputs.push_back(withOnes(inputs.empty() ? values : cv::Mat1f(cv::max(values, 0))));
        values = cv::Mat(inputs.back() * layer.weights);
    }
    cv::Mat1f errors = errorsOf(values, targets);
    for (size_t i = layers.size(); i-- > 0;)
    {
        const cv::Mat1f gradient = inputs[i].t() * errors;
        if (i > 0)
        {
            const cv::Range units(0, layers[i].weights.rows - 1);
            errors = cv::Mat(errors * layers[i].weights.rowRange(units).t());
            errors.setTo(0, inputs[i].colRange(units) <= 0);
        }
        layers[i].step(gradient, rate);
    }
}

} // namespace

void Examples::addFace(const cv::Mat1b& input, const cv::Vec4f& correction)
{
    inputs.push_back(input);
    targets.emplace_back(1, correction[0], correction[1], correction[2], correction[3]);
}

void Examples::addOther(const cv::Mat1b& input)
{
    inputs.push_back(input);
    targets.emplace_back();
}

Verifier::Layers trainPerceptron(const Examples& examples, int steps, cv::RNG& random)
{
    std::vector<Learner> layers;
    for (size_t i = 1; i < std::size(kWidths); ++i)
    {
        const cv::Size size(kWidths[i], kWidths[i - 1] + 1);
        layers.push_back({cv::Mat1f(size), cv::Mat1f::zeros(size), cv::Mat1f::zeros(size)});
        random.fill(layers.back().weights, cv::RNG::NORMAL, 0, 1 / std::sqrt(size.height));
    }
    cv::Mat1f mean;
    cv::reduce(examples.inputs, mean, 0, cv::REDUCE_AVG, CV_32F);
    cv::Mat1f scales(1, 100 * Verifier::kInputs); // Any stretch of it serves as a row's dropout
    for (float& scale : scales)
        scale = random.uniform(0.F, 1.F) < kDropout ? 0 : 1 / (1 - kDropout) / 255;

    cv::Mat1f batch(kBatchRows, Verifier::kInputs);
    cv::Mat1f targets(kBatchRows, Verifier::kOutputs);
    for (int step = 0; step < steps; ++step)
    {
        for (int row = 0; row < kBatchRows; ++row)
        {
            const int example = random.uniform(0, examples.inputs.rows);
            const uchar* input = examples.inputs.ptr(example);
            const float* scale = scales[0] + random.uniform(0, scales.cols - Verifier::kInputs);
            float* values = batch[row];
            for (int i = 0; i < Verifier::kInputs; ++i)
                values[i] = (static_cast<float>(input[i]) - mean[0][i]) * scale[i];
            std::copy_n(examples.targets[example].val, Verifier::kOutputs, targets[row]);
        }
        learnBatch(layers, batch, targets,
                   kFirstRate * static_cast<float>(steps - step) / static_cast<float>(steps));
    }

    Verifier::Layers weights;
    for (const Learner& layer : layers)
        weights.push_back(layer.weights);
    weights[0].row(Verifier::kInputs) -= mean / 255 * weights[0].rowRange(0, Verifier::kInputs);
    return weights;
}

} // namespace fit
