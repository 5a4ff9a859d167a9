// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "templates.hpp"

#include "byte_products.hpp"
#include "kernels/kernels.hpp"
#include "sketch.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace cv::xface {

Templates::Templates(const FeatureSpace& space, int count)
    : zero_(space.zero()), weights_(count, space.length(), CV_8S), terms_(count, kTerms), offsets_(count),
      norms_(count), sketches_(count, sketchLength(space.length()), CV_8U)
{
}

Templates Templates::read(const FeatureSpace& space, int count, const Record& record)
{
    const Mat weights = record.getMat("weights", CV_8S, count, space.length());
    Templates templates(space, count);
    templates.weights_ = weights;
    templates.terms_ = record.getMat("terms", CV_32F, count, kTerms);
    for (int i = 0; i < count; ++i)
    {
        if (templates.length(i) <= 0)
            refuseField("terms", "holds a length that is not positive");
        templates.summarize(i);
    }
    return templates;
}

void Templates::write(Record& record) const
{
    record.putMat("weights", weights_);
    record.putMat("terms", terms_);
}

void Templates::set(int index, const Mat& weights, double gain, double bias, double length)
{
    constexpr double kLeast = 1e-6;
    const auto toByte = static_cast<float>(127 / std::max(norm(weights, NORM_INF), kLeast));
    weights.reshape(1, 1).convertTo(weights_.row(index), CV_8S, toByte);
    terms_(index, kGain) = static_cast<float>(gain / toByte);
    terms_(index, kBias) = static_cast<float>(bias);
    terms_(index, kLength) = static_cast<float>(length);
    summarize(index);
}

void Templates::summarize(int index)
{
    int64 total = 0;
    int64 squares = 0;
    for (int start = 0; start < weights_.cols; start += kVectorBytes)
    {
        const auto* first = weights_.ptr<schar>(index, start);
        total += std::accumulate(first, first + kVectorBytes, 0);
        squares += std::inner_product(first, first + kVectorBytes, first, 0);
    }
    offsets_[index] = static_cast<double>(zero_ * total);
    norms_[index] = terms_(index, kGain) * std::sqrt(static_cast<double>(squares));
    makeSketch(weights_.row(index), sketches_.row(index));
}

double Templates::toScore(int index, double product, double inverseLength) const
{
    return (product - offsets_[index]) * inverseLength * terms_(index, kGain) + terms_(index, kBias);
}

void Templates::score(const EncodedProbes& probes, Mat& scores) const
{
    if (probes.sketches.empty())
        dotProducts(probes.values, weights_, scores);
    for (int probe = 0; probe < scores.rows; ++probe)
    {
        auto* row = scores.ptr<double>(probe);
        if (!probes.sketches.empty())
            scoreShortlist(probes, probe, row);
        else
            for (int i = 0; i < count(); ++i)
                row[i] = toScore(i, row[i], probes.inverseLengths[probe]);
    }
}

void Templates::scoreShortlist(const EncodedProbes& probes, int probe, double* scores) const
{
    estimateCosines(probes.sketches.row(probe), sketches_, weights_.cols, scores);
    for (int i = 0; i < count(); ++i)
        scores[i] = scores[i] * norms_[i] + terms_(i, kBias);
    const auto scoreExactly = [&](int i) {
        double product = 0;
        Mat target(1, 1, CV_64F, &product);
        dotProducts(probes.values.row(probe), weights_.row(i), target);
        return toScore(i, product, probes.inverseLengths[probe]);
    };

    constexpr int kFewestListed = 4;
    const int listed = std::min(count(), std::max(kFewestListed, cvRound(probes.listedShare * count())));
    AutoBuffer<int, 2048> order(count());
    std::iota(order.data(), order.data() + count(), 0);
    std::partial_sort(order.data(), order.data() + listed, order.data() + count(),
                      [&](int a, int b) { return std::pair(scores[a], b) > std::pair(scores[b], a); });
    std::array<double, 2> highest = {-DBL_MAX, -DBL_MAX};
    for (int rank = 0; rank < listed; ++rank)
    {
        const double score = scores[order[rank]] = scoreExactly(order[rank]);
        highest = {std::max(highest[0], score), std::max(highest[1], std::min(highest[0], score))};
    }
    if (listed == count())
        return;

    // The decision reads the spread of the scores, so the estimates get that of an exact sample.
    AutoBuffer<bool, 2048> isListed(count());
    std::fill_n(isListed.data(), count(), false);
    for (int rank = 0; rank < listed; ++rank)
        isListed[order[rank]] = true;
    int* rest = order.data();
    std::iota(rest, rest + count(), 0);
    const auto others =
        static_cast<int>(std::remove_if(rest, rest + count(), [&](int i) { return isListed[i]; }) - rest);
    const int sampled = std::min(others, listed / 2);
    double sampleSquares = 0;
    for (int i = 0; i < sampled; ++i)
        sampleSquares += std::pow(scoreExactly(rest[spreadEvenly(i, sampled, others)]), 2) / sampled;
    double squares = DBL_MIN;
    for (int i = 0; i < others; ++i)
        squares += scores[rest[i]] * scores[rest[i]] / others;
    const double gain = std::sqrt(sampleSquares / squares);

    // An estimate never comes second, let alone first.
    const double limit = std::nextafter(static_cast<float>(highest[1]), -FLT_MAX);
    for (int i = 0; i < others; ++i)
        scores[rest[i]] = std::min(scores[rest[i]] * gain, limit);
}

} // namespace cv::xface
