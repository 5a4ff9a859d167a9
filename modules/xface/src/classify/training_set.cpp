// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "training_set.hpp"

#include "../parallel.hpp"
#include "byte_products.hpp"
#include "metric_learning.hpp"

#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// Rounds coefficients to multiples of the step that it returns, so that most fit in a byte.
/// All faces are much alike, so the sum matters most: each rounding error is carried on to the next.
double roundCoefficients(const std::vector<double>& coefficients, int* rounded)
{
    double largest = 0;
    double mean = 0;
    for (const double coefficient : coefficients)
    {
        largest = std::max(largest, std::abs(coefficient));
        mean += std::abs(coefficient) / static_cast<double>(coefficients.size());
    }
    constexpr double kStepsInMean = 12;
    const double step = std::max(std::min(largest / 126, mean / kStepsInMean), DBL_MIN);
    double carried = 0;
    for (const double coefficient : coefficients)
    {
        carried += coefficient / step;
        *rounded = cvRound(carried);
        carried -= *rounded++;
    }
    return step;
}

} // namespace

TrainingSet::TrainingSet(const Classifier& classifier, const std::vector<Member>& members)
    : space_(classifier.space),
      metric_(classifier.learnsMetric ? learnMetric(space_, members) : Metric(space_))
{
    std::vector<const std::uint8_t*> packed;
    for (const Member& member : members)
    {
        const int start = static_cast<int>(packed.size());
        const int used = member.photosUsed(members.size());
        for (int i = 0; i < used; ++i)
            packed.push_back(member.photos.ptr(i * member.photos.rows / used));
        people_.emplace_back(start, start + used);
    }
    values_.create(static_cast<int>(alignSize(photos(), 4)), space_.length(), CV_8U);
    values_.rowRange(photos(), values_.rows).setTo(0);
    sums_.resize(photos());
    inverseLengths_.resize(photos());
    forEachIndex(photos(), [&](int row) { setRow(row, packed[row]); });
}

void TrainingSet::setRow(int row, const std::uint8_t* packed)
{
    thread_local Mat features;
    Mat values = values_.row(row).reshape(1, space_.blocks());
    space_.unpackValues(packed, values.ptr());
    space_.toFloats(values.ptr(), features);
    metric_.apply(features);
    features.convertTo(values, CV_8U, 1, space_.zero());
    std::transform(values.ptr(), values.ptr() + values.total(), values.ptr(),
                   [](std::uint8_t value) { return std::min<std::uint8_t>(value, 127); });
    sums_[row] = sum(values)[0];
    inverseLengths_[row] = 1 / space_.lengthOf(values.ptr());
}

Mat TrainingSet::gram(Progress progress) const
{
    constexpr int kTileRows = 128;
    constexpr int kTileCols = 64;
    std::vector<Rect> tiles;
    for (int left = 0; left < photos(); left += kTileCols)
        for (int top = left; top < photos(); top += kTileRows)
            tiles.push_back(Rect(left, top, kTileCols, kTileRows) & Rect(0, 0, photos(), photos()));

    Mat cosines(photos(), photos(), CV_32F);
    const double zero = space_.zero();
    const auto fillTile = [&](int index) {
        const Rect tile = tiles[index];
        Mat products(tile.size(), CV_64F);
        dotProducts(values_.rowRange(tile.y, tile.br().y), values_.rowRange(tile.x, tile.br().x), products);
        for (int i = tile.y; i < tile.br().y; ++i)
        {
            for (int j = tile.x; j < std::min(i + 1, tile.br().x); ++j)
            {
                const double dot = products.at<double>(i - tile.y, j - tile.x) -
                                   zero * (sums_[i] + sums_[j] - zero * space_.length());
                cosines.at<float>(i, j) = cosines.at<float>(j, i) =
                    static_cast<float>(dot * inverseLengths_[i] * inverseLengths_[j]);
            }
        }
    };
    forEachIndex(static_cast<int>(tiles.size()), fillTile, progress);
    return cosines;
}

Templates TrainingSet::toTemplates(const DualSolution& solution) const
{
    const int count = solution.coefficients.rows;
    Mat factors = Mat::zeros(count, values_.rows, CV_32S);
    std::vector<double> steps(count);
    forEachIndex(count, [&](int person) {
        std::vector<double> coefficients(photos());
        std::transform(inverseLengths_.begin(), inverseLengths_.end(),
                       solution.coefficients.ptr<float>(person), coefficients.begin(), std::multiplies<>());
        steps[person] = roundCoefficients(coefficients, factors.ptr<int>(person));
    });
    const Mat sums = combineRows(factors, values_);
    Templates templates(space_, metric_, count);
    forEachIndex(count, [&](int person) {
        const int factorSum =
            std::accumulate(factors.ptr<int>(person), factors.ptr<int>(person) + photos(), 0);
        thread_local Mat weights;
        sums.row(person)
            .reshape(1, space_.blocks())
            .convertTo(weights, CV_32F, 1, -space_.zero() * factorSum);
        templates.set(person, weights, steps[person], solution.biases[person]);
    });
    return templates;
}

} // namespace cv::xface
