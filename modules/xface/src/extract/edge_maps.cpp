// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "edge_maps.hpp"

#include "input/working_crop.hpp"
#include "learn/algebra.hpp"
#include "learn/vectors.hpp"

#include <opencv2/core/softfloat.hpp>

#include <algorithm>
#include <array>

namespace cv::xface {
namespace {

constexpr int kCellsAcross = 2 * EdgeMaps::kMapWidth;
constexpr int kCellsDown = EdgeMaps::kMapHeight;

/// An edge counts for a direction by as much as the cosine between them exceeds this.
constexpr float kLeastCosine = 0.7F;
/// Added to the local contrast, in log intensity, so that noise on smooth skin is not amplified.
constexpr float kEdgeNoise = 0.15F;
constexpr float kSpotNoise = 0.0375F;
constexpr float kSpotWeight = 2;
/// The share of a cell's vertical surroundings, which shadows change most, that is subtracted from it.
constexpr float kSharpening = 0.45F;

/// A row of weights for each of `to` places, over `from` pixels. The bell is a polynomial, and so the same
/// on every platform. Its standard deviation is a third of its radius, which is a share of the whole length.
Mat_<float> bellWeights(int from, int to, double radius)
{
    Mat_<float> weights(to, from);
    const double reach = radius * from;
    for (int place = 0; place < to; ++place)
    {
        const double centre = (place + 0.5) * from / to - 0.5;
        float sum = 0;
        for (int pixel = 0; pixel < from; ++pixel)
        {
            const double offset = (pixel - centre) / reach;
            const double height = std::max(1 - offset * offset, 0.0);
            sum += weights(place, pixel) = static_cast<float>(height * height * height);
        }
        scale(weights.row(place), 1 / sum);
    }
    return weights;
}

/// log(grey + 4), in which lighting is a sum and no longer a product.
Mat_<float> logIntensity(const Mat_<short>& crop)
{
    constexpr int kStep = 16;
    static const auto table = [] {
        std::array<float, 256 * kGreyLevel / kStep> values{};
        for (size_t index = 0; index < values.size(); ++index)
            values[index] = log(softfloat(static_cast<float>(index) * kStep / kGreyLevel + 4));
        return values;
    }();
    Mat_<float> light(crop.size());
    std::transform(crop[0], crop[0] + crop.total(), light[0], [](short grey) { return table[grey / kStep]; });
    return light;
}

int mirrorMap(int map)
{
    constexpr int kTurn = EdgeMaps::kDirections;
    return map < kTurn ? (kTurn + kTurn / 2 - map) % kTurn : map;
}

/// Adds the maps of the mirror image to the left halves of maps that lie side by side, and stacks them.
Mat foldAndStack(const Mat_<float>& cells)
{
    Mat_<float> stack(EdgeMaps::kMaps * kCellsDown, EdgeMaps::kMapWidth);
    for (int map = 0; map < EdgeMaps::kMaps; ++map)
        for (int y = 0; y < kCellsDown; ++y)
        {
            const float* left = cells[y] + map * kCellsAcross;
            const float* right = cells[y] + mirrorMap(map) * kCellsAcross + kCellsAcross - 1;
            for (int x = 0; x < EdgeMaps::kMapWidth; ++x)
                stack(map * kCellsDown + y, x) = left[x] + right[-x];
        }
    return stack;
}

} // namespace

EdgeMaps::Smoother::Smoother(Size to, double radiusInCells)
    : vertical(bellWeights(workingSize().height, to.height, radiusInCells / kCellsDown)),
      horizontal(bellWeights(workingSize().width, to.width, radiusInCells / kCellsAcross).t())
{
}

Mat EdgeMaps::Smoother::operator()(const Mat& images) const
{
    const Mat lines = product(vertical, images).reshape(1, vertical.rows * images.cols / horizontal.rows);
    return product(lines, horizontal).reshape(1, vertical.rows);
}

EdgeMaps::EdgeMaps()
    : surroundings_(workingSize(), 1.5), contrast_(workingSize(), 2),
      cells_(Size(kCellsAcross, kCellsDown), 1.5),
      sharpener_(bellWeights(kCellsDown, kCellsDown, 4.5 / kCellsDown))
{
    scale(sharpener_, -kSharpening);
    for (int cell = 0; cell < kCellsDown; ++cell)
        sharpener_.at<float>(cell, cell) += 1;
}

Mat EdgeMaps::operator()(const Mat& crop) const
{
    const Mat light = logIntensity(crop);
    Mat maps(crop.rows, kMaps * crop.cols, CV_32F);
    findEdges(light, maps);
    findSpots(light, maps);

    Mat cells = cells_(maps);
    sqrt(cells, cells);
    Mat stack = foldAndStack(product(sharpener_, cells));
    scale(stack, kLength * inverseLength(stack));
    return stack;
}

void EdgeMaps::findEdges(const Mat& light, Mat& maps) const
{
    constexpr float kDiagonal = 0.70710678F;
    static constexpr std::array<float, kDirections> kCosines = {1,  kDiagonal,  0, -kDiagonal,
                                                                -1, -kDiagonal, 0, kDiagonal};
    const int width = light.cols;
    Mat padded;
    copyMakeBorder(light, padded, 1, 1, 1, 1, BORDER_REPLICATE);
    Mat across;
    Mat down;
    subtract(padded(Rect({2, 1}, light.size())), padded(Rect({0, 1}, light.size())), across);
    subtract(padded(Rect({1, 2}, light.size())), padded(Rect({1, 0}, light.size())), down);
    Mat strength;
    add(across.mul(across), down.mul(down), strength);
    sqrt(strength, strength);

    Mat gains = contrast_(strength);
    for (int y = 0; y < light.rows; ++y)
    {
        const float* dx = across.ptr<float>(y);
        const float* dy = down.ptr<float>(y);
        const float* length = strength.ptr<float>(y);
        auto* gain = gains.ptr<float>(y);
        for (int x = 0; x < width; ++x)
            gain[x] = 1 / ((gain[x] + kEdgeNoise) * (1 - kLeastCosine));
        for (int direction = 0; direction < kDirections; ++direction)
        {
            const float cosine = kCosines[direction];
            const float sine = kCosines[(direction + kDirections * 3 / 4) % kDirections];
            float* map = maps.ptr<float>(y) + direction * width;
            for (int x = 0; x < width; ++x)
                map[x] = std::max((dx[x] * cosine + dy[x] * sine - kLeastCosine * length[x]) * gain[x], 0.F);
        }
    }
}

void EdgeMaps::findSpots(const Mat& light, Mat& maps) const
{
    const int width = light.cols;
    Mat detail;
    subtract(light, surroundings_(light), detail);
    const Mat contrast = contrast_(abs(detail));
    for (int y = 0; y < light.rows; ++y)
    {
        const float* difference = detail.ptr<float>(y);
        const float* usual = contrast.ptr<float>(y);
        float* lighter = maps.ptr<float>(y) + kDirections * width;
        float* darker = lighter + width;
        for (int x = 0; x < width; ++x)
        {
            const float spot = kSpotWeight * difference[x] / (usual[x] + kSpotNoise);
            lighter[x] = std::max(spot, 0.F);
            darker[x] = std::max(-spot, 0.F);
        }
    }
}

} // namespace cv::xface
