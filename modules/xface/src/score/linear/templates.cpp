// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "templates.hpp"

#include "byte_products.hpp"

#include <algorithm>

namespace cv::xface {

Templates::Templates(const FeatureSpace& space, int count)
    : zero_(space.zero()), weights_(count, space.length(), CV_8S), terms_(count, kTerms), offsets_(count)
{
}

Templates Templates::read(const FeatureSpace& space, int count, const Record& record)
{
    Templates templates(space, 0);
    templates.weights_ = record.getMat("weights", CV_8S, count, space.length());
    templates.terms_ = record.getMat("terms", CV_32F, count, kTerms);
    templates.offsets_.resize(count);
    for (int i = 0; i < count; ++i)
    {
        if (templates.length(i) <= 0)
            refuseField("terms", "holds a length that is not positive");
        templates.findOffset(i);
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
    terms_(index, kLength) = static_cast<float>(std::max(length, kLeast));
    findOffset(index);
}

void Templates::findOffset(int index)
{
    offsets_[index] = zero_ * sum(weights_.row(index))[0];
}

void Templates::score(const Mat& values, const double* inverseLengths, Mat& scores) const
{
    dotProducts(values, weights_, scores);
    for (int probe = 0; probe < scores.rows; ++probe)
    {
        auto* row = scores.ptr<double>(probe);
        for (int i = 0; i < count(); ++i)
            row[i] = (row[i] - offsets_[i]) * inverseLengths[probe] * terms_(i, kGain) + terms_(i, kBias);
    }
}

} // namespace cv::xface
