// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "training_set.hpp"

#include "byte_products.hpp"
#include "common/parallel.hpp"
#include "learn/vectors.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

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

/// Someone with far more photos than the rest, or with few others to be told from, would stand for faces in general,
/// and draw everybody's.
int mostPhotosOfOne(const std::vector<Person>& people)
{
    constexpr double kAlwaysUsed = 10;
    constexpr double kMostTimesPeople = 5;
    constexpr double kMostTimesHarmonicMean = 1.5;
    double inverseSum = 0;
    for (const Person& person : people)
        inverseSum += 1.0 / person.samples.rows;
    const auto count = static_cast<double>(people.size());
    return cvRound(
        std::max(count * std::min(kMostTimesHarmonicMean / inverseSum, kMostTimesPeople), kAlwaysUsed));
}

/// Ridge's weights grow with a person's photos, and so would their score for anybody. An SVM's are level.
/// Without a prior, the root of the length ranks people as the models of format 1 did.
double unitOfScore(const LinearSettings& settings, double weightLength)
{
    constexpr double kLeastLength = 1e-6;
    if (settings.classifier != face::CLASSIFIER_RIDGE)
        return 1;
    const double length = std::max(weightLength, kLeastLength);
    return settings.prior.empty() ? std::sqrt(length) : length;
}

} // namespace

TrainingSet::TrainingSet(const LinearSettings& settings, const std::vector<Person>& people,
                         const Mat& negatives)
    : settings_(settings)
{
    constexpr int kMostNegatives = 1024;
    std::vector<const std::uint8_t*> samples;
    const auto take = [&](const Mat& rows, int count) {
        for (int i = 0; i < count; ++i)
            samples.push_back(rows.ptr(spreadEvenly(i, count, rows.rows)));
    };
    const int most = mostPhotosOfOne(people);
    for (const Person& person : people)
    {
        const int start = static_cast<int>(samples.size());
        take(person.samples, std::min(photosUsed(person), most));
        people_.emplace_back(start, static_cast<int>(samples.size()));
    }
    take(negatives, std::min(negatives.rows, kMostNegatives));

    const FeatureSpace& space = settings.space;
    sums_.resize(samples.size());
    inverseLengths_.resize(samples.size());
    values_.create(static_cast<int>(alignSize(photos(), 4)), space.length(), CV_8U);
    values_.rowRange(photos(), values_.rows).setTo(0);
    forEachIndex(photos(), [&](int row) {
        thread_local auto& features = face::detail::newForThread<Mat>();
        space.decode(samples[row], features);
        settings.prior.apply(features);
        inverseLengths_[row] = inverseLength(features);
        space.fromFloats(features, values_.ptr(row));
    });

    if (settings.learnsMetric)
        metric_ = Metric(space, values_, people_, settings.prior.empty() ? Mat() : settings.centreWeights);
    std::vector<double> energies(photos());
    forEachIndex(photos(), [&](int row) {
        thread_local auto& features = face::detail::newForThread<Mat>();
        space.toFloats(values_.ptr(row), features);
        metric_.apply(features);
        space.fromFloats(features, values_.ptr(row));
        sums_[row] = sum(values_.row(row))[0];
        energies[row] = sumOfSquares(features) * inverseLengths_[row] * inverseLengths_[row];
    });
    constexpr double kLeastEnergy = 1e-4;
    metricGain_ =
        std::sqrt(std::max(std::accumulate(energies.begin(), energies.end(), 0.0) / photos(), kLeastEnergy));
    for (double& factor : inverseLengths_)
        factor /= metricGain_;
}

Mat TrainingSet::gram(Progress progress) const
{
    constexpr int kTileRows = 128;
    constexpr int kTileCols = 64;
    std::vector<Rect> tiles;
    for (int left = 0; left < photos(); left += kTileCols)
        for (int top = left; top < photos(); top += kTileRows)
            tiles.push_back(Rect(left, top, kTileCols, kTileRows) & Rect(0, 0, photos(), photos()));

    Mat result(photos(), photos(), CV_32F);
    const double zero = settings_.space.zero();
    const auto fillTile = [&](int index) {
        const Rect tile = tiles[index];
        Mat products(tile.size(), CV_64F);
        centredDotProducts(values_.rowRange(tile.y, tile.br().y), values_.rowRange(tile.x, tile.br().x),
                           products);
        for (int i = tile.y; i < tile.br().y; ++i)
        {
            for (int j = tile.x; j < std::min(i + 1, tile.br().x); ++j)
            {
                const double dot = products.at<double>(i - tile.y, j - tile.x) + kMiddleValue * sums_[i] -
                                   zero * (sums_[i] + sums_[j] - zero * settings_.space.length());
                result.at<float>(i, j) = result.at<float>(j, i) =
                    static_cast<float>(dot * inverseLengths_[i] * inverseLengths_[j]);
            }
        }
    };
    forEachIndex(static_cast<int>(tiles.size()), fillTile, progress);
    return result;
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
    Templates templates(settings_.space, count);
    forEachIndex(count, [&](int person) {
        const int factorSum =
            std::accumulate(factors.ptr<int>(person), factors.ptr<int>(person) + photos(), 0);
        thread_local auto& weights = face::detail::newForThread<Mat>();
        sums.row(person)
            .reshape(1, settings_.space.blocks())
            .convertTo(weights, CV_32F, 1, -settings_.space.zero() * factorSum);
        const double length = std::sqrt(sumOfSquares(weights)) * steps[person];
        // Both maps go into the weights, so that a probe serves every group as it is.
        metric_.apply(weights);
        settings_.prior.applyTransposed(weights);
        const double unit = unitOfScore(settings_, length);
        templates.set(person, weights, steps[person] / metricGain_ / unit, solution.biases[person] / unit,
                      unit);
    });
    return templates;
}

} // namespace cv::xface
