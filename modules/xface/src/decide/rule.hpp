// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_DECIDE_RULE_HPP
#define OPENCV_XFACE_DECIDE_RULE_HPP

#include "evidence.hpp"

#include <optional>

namespace cv::xface {

/// A fitted function that tells from the evidence how likely a stranger is to match as well: a logistic regression
/// with one small hidden layer. doc/strangers.md has its equations, and modules/xface/fit is the program that fits it.
struct Rule
{
    /// The rule that xface_fit wrote under this name. There is none for a null name.
    static std::optional<Rule> builtIn(const char* name);

    static Rule fromRecord(const Record& record);
    Record toRecord() const;

    /// A hidden unit's value.
    static double activate(double sum) { return sum / std::sqrt(1 + sum * sum); }

    /// Each fact, from -1 to 1 over its range, and then a 1.
    std::array<double, kFacts + 1> inputs(const Evidence& evidence) const;

    /// 0 where one stranger in a hundred matches as well, 1 where up to three do, and lower for a better match.
    double doubt(const Evidence& evidence) const;

    Mat_<float>
        range; ///< Two rows: the lowest and the highest value of each fact. Values beyond count as those

    /// A row for each unit: its weight for each input, and then the doubt's weight for it. The first is linear.
    Mat_<float> weights;

    double slope = 0; ///< The distance that a person gains for each unit of score below the best
};

} // namespace cv::xface

#endif
