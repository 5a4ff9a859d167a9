// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "decision.hpp"

#include "opencv2/xface/gallery_recognizer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cv::xface {
namespace {

using face::kStrangerDistance;

/// The largest factor by which calibration stretches or shrinks distances.
constexpr double kMostFactor = 1e12;

/// A straight line from 50 at no doubt through 100, which bends towards 0 below 50.
double distanceOfDoubt(double doubt)
{
    return kStrangerDistance * (doubt >= 0 ? 1 + doubt : 1 / (1 - doubt + doubt * doubt));
}

/// Strangers grow about threefold with each unit of doubt.
double doubtAdmitting(double rate)
{
    return std::log(rate / 0.01) / std::log(3.0);
}

/// Strangers who were trained on make a rule bolder. That is misplaced if they are few people, so they may
/// take only so much off the doubt.
double doubtOf(const Rule& rule, Evidence evidence)
{
    constexpr double kMostRelief = 1.5;
    const double doubt = rule.doubt(evidence);
    const double logNegatives = std::exchange(evidence[kLogNegatives], 0);
    return logNegatives == 0 ? doubt : std::max(doubt, rule.doubt(evidence) - kMostRelief * logNegatives);
}

} // namespace

void Decision::decide(const Mat_<double>& scores, int best, const Evidence& evidence, double* distances) const
{
    const double top = scores(best);
    const double nearest = rule_ ? distanceOfDoubt(doubtOf(*rule_, evidence))
                                 : kDistancePerScore * (1 - top * evidence[kWeightLength]);
    const double slope = rule_ ? rule_->slope : kDistancePerScore;
    std::transform(scores[0], scores[0] + scores.cols, distances,
                   [&](double score) { return factor_ * std::max(nearest + slope * (top - score), 0.0); });
}

Decision Decision::calibrated(std::vector<double> nearest, double rate) const
{
    // The margin keeps a product such as 0.29 * 100 from rounding down to 28.
    const auto admitted = static_cast<size_t>(rate * static_cast<double>(nearest.size()) + 1e-9);
    std::sort(nearest.begin(), nearest.end());
    double limit = nearest[std::min(admitted, nearest.size() - 1)];
    if (rule_)
        limit = std::min(limit, distanceOfDoubt(doubtAdmitting(rate)));

    Decision result(rule_);
    result.rate_ = rate;
    result.factor_ =
        std::clamp(std::nextafter(kStrangerDistance / limit, DBL_MAX), 1 / kMostFactor, kMostFactor);
    return result;
}

void Decision::checkCalibration() const
{
    if (factor_ == kMostFactor)
        CV_Error(Error::StsBadArg, "Too many of the strangers' photos are enrolled in the gallery");
}

void Decision::write(Record& record) const
{
    record.putRecords("rule", rule_ ? std::vector<Record>{rule_->toRecord()} : std::vector<Record>());
    record.putReal("rate", rate_);
    record.putReal("factor", factor_);
}

Decision Decision::read(const Record& record, const char* ruleName)
{
    const std::vector<Record>& rules = record.getRecords("rule");
    Decision result(rules.empty() ? Rule::builtIn(ruleName) : Rule::fromRecord(rules.front()));
    result.rate_ = record.getReal("rate", 0, 1);
    result.factor_ = record.getReal("factor", 1 / kMostFactor, kMostFactor);
    return result;
}

} // namespace cv::xface
