// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The input is a histogram of oriented gradients (Dalal and Triggs, 2005). Each cell is scaled by the contrast around
// it, so that a dark face before a bright wall looks like any other.

#include "verifier.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace xfacekit {
namespace {

constexpr int kCells = 8; ///< Across and down
constexpr int kCellPixels = 4;
constexpr int kDescribedPixels = kCells * kCellPixels;
constexpr int kDirections = 8;
static_assert(Verifier::kInputs == kCells * kCells * (kDirections + 1));

/// The view reaches from the middle of the forehead to below the chin, since FairFace's photos show no more.
constexpr float kDescribedFacePixels = 34;
const cv::Point2f kDescribedCentre(0, 0.07F);

/// A cell's sum of gradients that noise alone gives, at half a grey level for each pixel.
constexpr float kNoiseGradient = 0.5F * kCellPixels * kCellPixels;

/// A guess is corrected this often, unless the log odds fall so low that no correction would save it.
constexpr int kCorrections = 2;
constexpr float kHopelessOdds = -4;

/// A layer as it is built in: bytes, and what one step of them is worth.
struct StoredLayer
{
    int outputs;
    float step;
    std::initializer_list<signed char> weights;
};

const StoredLayer kStoredLayers[] = {
#include "fitted/verifier.inc"
};

/// With a margin of one cell, which takes the votes that fall outside.
using Histograms = std::array<std::array<cv::Vec<float, kDirections>, kCells + 2>, kCells + 2>;

/// Splits the gradient between the nearest axis and the nearest diagonal, which needs no arc tangent.
cv::Vec<float, kDirections> splitGradient(float x, float y)
{
    const auto positive = [](float value) { return (value + std::abs(value)) / 2; };
    const float right = positive(x);
    const float left = positive(-x);
    const float down = positive(y);
    const float up = positive(-y);
    const float diagonal = std::numbers::sqrt2_v<float>;
    return {positive(right - std::abs(y)),   diagonal * std::min(right, down), positive(down - std::abs(x)),
            diagonal * std::min(left, down), positive(left - std::abs(y)),     diagonal * std::min(left, up),
            positive(up - std::abs(x)),      diagonal * std::min(right, up)};
}

/// Each gradient votes for the four nearest cells. The image has a margin of one pixel.
Histograms histogramsOf(const cv::Mat1b& image)
{
    const auto cellBefore = [](int pixel) { return (pixel + kCellPixels / 2) / kCellPixels; };
    const auto shareOfNext = [](int pixel) {
        return (static_cast<float>((pixel + kCellPixels / 2) % kCellPixels) + 0.5F) / kCellPixels;
    };
    Histograms cells{};
    for (int y = 0; y < kDescribedPixels; ++y)
    {
        Histograms::value_type row{};
        for (int x = 0; x < kDescribedPixels; ++x)
        {
            const auto votes =
                splitGradient(image(y + 1, x + 2) - image(y + 1, x), image(y + 2, x + 1) - image(y, x + 1));
            row[cellBefore(x)] += votes * (1 - shareOfNext(x));
            row[cellBefore(x) + 1] += votes * shareOfNext(x);
        }
        for (int cell = 1; cell <= kCells; ++cell)
        {
            cells[cellBefore(y)][cell] += row[cell] * (1 - shareOfNext(y));
            cells[cellBefore(y) + 1][cell] += row[cell] * shareOfNext(y);
        }
    }
    return cells;
}

std::vector<float> propagate(const cv::Mat1f& layer, const std::vector<float>& inputs)
{
    std::vector<float> outputs(layer[layer.rows - 1], layer[layer.rows - 1] + layer.cols);
    for (int input = 0; input < layer.rows - 1; ++input)
        if (const float value = inputs[input]; value > 0)
            for (int output = 0; output < layer.cols; ++output)
                outputs[output] += value * layer(input, output);
    return outputs;
}

} // namespace

Verifier::Verifier()
{
    for (const StoredLayer& stored : kStoredLayers)
        cv::Mat(std::vector(stored.weights), true)
            .reshape(1, static_cast<int>(stored.weights.size()) / stored.outputs)
            .convertTo(layers_.emplace_back(), CV_32F, stored.step);
}

cv::Mat1b Verifier::describe(const Pyramid& photo, const FacePose& pose, bool mirrored)
{
    View view = View::of(pose, kDescribedFacePixels, {kDescribedPixels + 2, kDescribedPixels + 2});
    view.centre = pointOn(pose, kDescribedCentre);
    view.mirrored = mirrored;
    const cv::Mat1b image = photo.render(view);
    const Histograms cells = histogramsOf(image);
    cv::Mat1b greys;
    cv::resize(image(cv::Rect(1, 1, kDescribedPixels, kDescribedPixels)), greys, {kCells, kCells}, 0, 0,
               cv::INTER_AREA);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(greys, mean, deviation);

    cv::Mat1b inputs(1, kInputs);
    uchar* input = inputs[0];
    for (int y = 1; y <= kCells; ++y)
    {
        for (int x = 1; x <= kCells; ++x)
        {
            cv::Vec<float, kDirections> around = cells[y][x];
            for (const cv::Point step : {cv::Point(-1, 0), {1, 0}, {0, -1}, {0, 1}})
                around += cells[std::clamp(y + step.y, 1, kCells)][std::clamp(x + step.x, 1, kCells)] / 4;
            const float contrast = std::accumulate(around.val, around.val + kDirections, kNoiseGradient);
            for (const float votes : cells[y][x].val)
                *input++ = cv::saturate_cast<uchar>(255 * std::sqrt(votes / contrast));
            *input++ =
                cv::saturate_cast<uchar>(128 + 48 * (greys(y - 1, x - 1) - mean[0]) / (deviation[0] + 1));
        }
    }
    return inputs;
}

cv::Vec4f Verifier::correctionFor(const FacePose& pose, const FacePose& face)
{
    const cv::Point2f offset = pointOn({{}, 1 / pose.side, -pose.tilt}, face.centre - pose.centre);
    return {offset.x, offset.y, std::log(face.side / pose.side), face.tilt - pose.tilt};
}

Detection Verifier::look(const Pyramid& photo, const FacePose& pose, bool mirrored) const
{
    std::vector<float> values;
    describe(photo, pose, mirrored).convertTo(values, CV_32F, 1.0 / 255);
    for (const cv::Mat1f& layer : layers_)
        values = propagate(layer, values);
    const float sign = mirrored ? -1 : 1;
    return {{pointOn(pose, {sign * values[1], values[2]}), pose.side * std::exp(values[3]),
             pose.tilt + sign * values[4]},
            values[0]};
}

Detection Verifier::refine(const Pyramid& photo, const FacePose& guess) const
{
    Detection face{guess};
    for (int correction = 0; correction < kCorrections; ++correction)
    {
        const Detection next = look(photo, face.pose, correction % 2 != 0);
        if (next.strength < kHopelessOdds)
            return {face.pose, next.strength};
        face = next;
    }
    const Detection plain = look(photo, face.pose, false);
    const Detection mirrored = look(photo, face.pose, true);
    return {{(plain.pose.centre + mirrored.pose.centre) / 2, (plain.pose.side + mirrored.pose.side) / 2,
             (plain.pose.tilt + mirrored.pose.tilt) / 2},
            (plain.strength + mirrored.strength) / 2};
}

} // namespace xfacekit
