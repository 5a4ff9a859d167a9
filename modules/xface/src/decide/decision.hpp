// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DECIDE_DECISION_HPP
#define OPENCV_XFACE_DECIDE_DECISION_HPP

#include "rule.hpp"

namespace cv::xface {

/// The stage from scores to distances, on which 50 admits one stranger in a hundred.
///
/// A rule gives that scale, and calibration on the user's strangers corrects it. With neither, distances only rank.
class Decision
{
public:
    explicit Decision(std::optional<Rule> rule = {}) : rule_(std::move(rule)) {}

    bool hasRule() const { return rule_.has_value(); }
    bool hasScale() const { return rule_ || rate_ > 0; }

    /// The share of strangers that calibration is to admit, or 0 without one.
    double rate() const { return rate_; }

    /// What calibration multiplies distances by.
    double factor() const { return factor_; }

    /// Writes a distance for each person. They are in the order of the scores.
    /// @param best The place of the highest score.
    /// @param evidence Of that match. Without a rule, only kWeightLength counts.
    void decide(const Mat_<double>& scores, int best, const Evidence& evidence, double* distances) const;

    Decision uncalibrated() const { return Decision(rule_); }

    /// Scales distances so that this share of the strangers falls below 50. A rule is only ever made stricter than
    /// it would be for that share, since a few strangers cannot show that it is safe to admit more.
    /// @param nearest Each stranger's least distance under uncalibrated().
    Decision calibrated(std::vector<double> nearest, double rate) const;

    /// Throws if the strangers were unfit to calibrate on.
    void checkCalibration() const;

    void write(Record& record) const;

    /// A record without a rule gets the one named.
    static Decision read(const Record& record, const char* ruleName);

private:
    std::optional<Rule> rule_;
    double rate_ = 0;
    double factor_ = 1;
};

} // namespace cv::xface

#endif
