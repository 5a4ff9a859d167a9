// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "templates.hpp"

#include "../learn/vectors.hpp"
#include "../scratch.hpp"
#include "byte_products.hpp"

#include <algorithm>
#include <cmath>

namespace cv::xface {
Probes::Probes(const FeatureSpace& space, Mat rows) : values(std::move(rows))
{
    thread_local Scratch<float> memory;
    features = Mat(values.rows * space.blocks(), space.blockLength(), CV_32F, memory.get(values.total()));
    blockEnergies.reserve(features.rows);
    for (int i = 0; i < values.rows; ++i)
    {
        Mat blocks = features.rowRange(i * space.blocks(), (i + 1) * space.blocks());
        space.toFloats(values.ptr(i), blocks);
        for (int block = 0; block < space.blocks(); ++block)
            blockEnergies.push_back(space.blockEnergy(values.ptr(i), block));
    }
}

Templates::Templates(const FeatureSpace& space, Metric metric, int count)
    : space_(space), metric_(std::move(metric)), weights_(count, space.length(), CV_8S),
      terms_(count, kTerms, CV_32F), weightSums_(count)
{
}

Templates Templates::fromRecord(const FeatureSpace& space, int count, const Record& record)
{
    Templates templates(space, Metric::fromRecord(space, record), 0);
    templates.weights_ = record.getMat("weights", CV_8S, count, space.length());
    templates.terms_ = record.getMat("terms", CV_32F, count, kTerms);
    templates.weightSums_.resize(count);
    for (int i = 0; i < count; ++i)
    {
        if (templates.length(i) <= 0)
            refuseField("terms", "holds a length that is not positive");
        templates.sumWeights(i);
    }
    return templates;
}

void Templates::putFields(Record& record) const
{
    metric_.putFields(record);
    record.putMat("weights", weights_);
    record.putMat("terms", terms_);
}

void Templates::set(int index, Mat& weights, double gain, double bias)
{
    constexpr double kLeast = 1e-6;
    auto* terms = terms_.ptr<float>(index);
    terms[kBias] = static_cast<float>(bias);
    terms[kLength] = static_cast<float>(std::max(std::sqrt(sumOfSquares(weights)) * gain, kLeast));

    // The metric is symmetric, so it can go into the weights, and a probe serves every group as it is.
    metric_.apply(weights);
    const auto toByte = static_cast<float>(127 / std::max(norm(weights, NORM_INF), kLeast));
    weights.reshape(1, 1).convertTo(weights_.row(index), CV_8S, toByte);
    terms[kGain] = static_cast<float>(gain / toByte);
    sumWeights(index);
}

void Templates::sumWeights(int index)
{
    weightSums_[index] = sum(weights_.row(index))[0];
}

void Templates::score(const Probes& probes, Mat& scores) const
{
    dotProducts(probes.values, weights_, scores);
    for (int probe = 0; probe < scores.rows; ++probe)
    {
        const Range blocks(probe * space_.blocks(), (probe + 1) * space_.blocks());
        const double toUnit =
            1 / metric_.lengthAfter(probes.features.rowRange(blocks), &probes.blockEnergies[blocks.start]);
        auto* row = scores.ptr<double>(probe);
        for (int i = 0; i < count(); ++i)
        {
            const auto* terms = terms_.ptr<float>(i);
            row[i] = (row[i] - space_.zero() * weightSums_[i]) * toUnit * terms[kGain] + terms[kBias];
        }
    }
}

} // namespace cv::xface
