// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "templates.hpp"

#include "byte_products.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cv::xface {

Probes::Probes(const FeatureSpace& space, Mat rows) : values(std::move(rows))
{
    blockEnergies.reserve(static_cast<size_t>(values.rows) * space.blocks());
    for (int i = 0; i < values.rows; ++i)
        for (int block = 0; block < space.blocks(); ++block)
            blockEnergies.push_back(space.blockEnergy(values.ptr(i), block));
}

Templates::Templates(const FeatureSpace& space, std::vector<float> blockScales, int count)
    : space_(space), blockScales_(std::move(blockScales)), weights_(count, space.length(), CV_8S),
      terms_(count, kTerms, CV_32F), weightSums_(count)
{
}

Templates Templates::fromRecord(const FeatureSpace& space, int count, const Record& record)
{
    const Mat scales = record.getMat("block_scales", CV_32F, 1, space.blocks());
    Templates templates(space, {scales.ptr<float>(), scales.ptr<float>() + scales.cols}, 0);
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
    Mat scales(1, space_.blocks(), CV_32F);
    std::copy(blockScales_.begin(), blockScales_.end(), scales.ptr<float>());
    record.putMat("block_scales", scales);
    record.putMat("weights", weights_);
    record.putMat("terms", terms_);
}

void Templates::set(int index, const int* sums, int offset, double gain, double bias)
{
    const int length = space_.blockLength();
    const auto blockOf = [length](auto* row, int block) { return row + static_cast<size_t>(block) * length; };
    float largest = 1;
    for (int block = 0; block < space_.blocks(); ++block)
    {
        const int* first = blockOf(sums, block);
        const int reach = std::accumulate(first, first + length, 0, [offset](int most, int sum) {
            return std::max(most, std::abs(sum - offset));
        });
        largest = std::max(largest, static_cast<float>(reach) * blockScales_[block]);
    }

    // The block scales go into the weights, so that a probe serves every group as it is.
    const float toByte = 127 / largest;
    double energy = 0;
    for (int block = 0; block < space_.blocks(); ++block)
    {
        const float scale = blockScales_[block];
        schar* weights = blockOf(weights_.ptr<schar>(index), block);
        std::transform(blockOf(sums, block), blockOf(sums, block + 1), weights,
                       [offset, factor = toByte * scale](int sum) {
                           return static_cast<schar>(
                               static_cast<int>(static_cast<float>(sum - offset) * factor + 128.5F) - 128);
                       });
        energy +=
            std::inner_product(weights, weights + length, weights, 0) / static_cast<double>(scale * scale);
    }
    auto* terms = terms_.ptr<float>(index);
    terms[kGain] = static_cast<float>(gain / toByte);
    terms[kBias] = static_cast<float>(bias);
    terms[kLength] = static_cast<float>(std::max(std::sqrt(energy) * gain / toByte, 1e-6));
    sumWeights(index);
}

void Templates::sumWeights(int index)
{
    weightSums_[index] =
        std::accumulate(weights_.ptr<schar>(index), weights_.ptr<schar>(index) + weights_.cols, 0);
}

void Templates::score(const Probes& probes, Mat& scores) const
{
    dotProducts(probes.values, weights_, scores);
    auto blockEnergy = probes.blockEnergies.begin();
    for (int probe = 0; probe < scores.rows; ++probe)
    {
        double energy = 0;
        for (const double scale : blockScales_)
            energy += scale * scale * *blockEnergy++;
        const double toUnit = 1 / std::sqrt(std::max(energy, 1.0));
        auto* row = scores.ptr<double>(probe);
        for (int i = 0; i < count(); ++i)
        {
            const auto* terms = terms_.ptr<float>(i);
            row[i] = (row[i] - static_cast<double>(space_.zero()) * weightSums_[i]) * toUnit * terms[kGain] +
                     terms[kBias];
        }
    }
}

} // namespace cv::xface
