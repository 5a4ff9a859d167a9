// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "rule.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace cv::xface {
namespace {

constexpr int kUnitWeights = kFacts + 2;

struct FittedRule
{
    double slope;
    std::vector<float> range;
    std::vector<float> weights;
};

} // namespace

std::optional<Rule> Rule::builtIn(const char* name)
{
    static const std::map<std::string, FittedRule> kRules = {
#include "rules/dci.inc"
#include "rules/dnn.inc"
#include "rules/hard_codes.inc"
#include "rules/learned.inc"
#include "rules/separable.inc"
#include "rules/whole_patches.inc"
    };
    if (name == nullptr)
        return std::nullopt;
    const FittedRule& rule = kRules.at(name);
    return Rule{Mat(rule.range).reshape(1, 2),
                Mat(rule.weights).reshape(1, static_cast<int>(rule.weights.size()) / kUnitWeights),
                rule.slope};
}

Rule Rule::fromRecord(const Record& record)
{
    constexpr int kMostUnits = 1000;
    constexpr double kMostSlope = 1e6;
    Rule rule{record.getMat("range", CV_32F, 2, kFacts),
              record.getMat("weights", CV_32F, Record::kAnySize, kUnitWeights),
              record.getReal("slope", 1, kMostSlope)};
    if (rule.weights.empty() || rule.weights.rows > kMostUnits)
        refuseField("weights", "has no rows or too many");
    return rule;
}

Record Rule::toRecord() const
{
    Record record;
    record.putMat("range", range);
    record.putMat("weights", weights);
    record.putReal("slope", slope);
    return record;
}

std::array<double, kFacts + 1> Rule::inputs(const Evidence& evidence) const
{
    constexpr double kLeastWidth =
        1e-3; // A fact that is the same for all faces but for rounding says nothing.
    std::array<double, kFacts + 1> values{};
    for (int i = 0; i < kFacts; ++i)
    {
        const double lowest = range(0, i);
        if (const double width = range(1, i) - lowest; width > kLeastWidth)
            values[i] = std::clamp(2 * (evidence[i] - lowest) / width - 1, -1.0, 1.0);
    }
    values.back() = 1;
    return values;
}

double Rule::doubt(const Evidence& evidence) const
{
    const std::array<double, kFacts + 1> values = inputs(evidence);
    double total = 0;
    for (int unit = 0; unit < weights.rows; ++unit)
    {
        const double sum = std::inner_product(values.begin(), values.end(), weights[unit], 0.0);
        total += weights(unit, kFacts + 1) * (unit == 0 ? sum : activate(sum));
    }
    return total;
}

} // namespace cv::xface
