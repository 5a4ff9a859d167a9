// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_RULE_FITTING_HPP
#define XFACE_FIT_RULE_FITTING_HPP

#include "aims.hpp"
#include "decide/rule.hpp"
#include "simulation.hpp"

namespace fit {

/// Fits a rule that names as many people as it can, while no kind of gallery admits more than its population allows.
///
/// It minimizes the logistic loss with Adam. Strangers weigh more in each kind of gallery that admits too many, and
/// less in each that admits too few, which is dual ascent on those limits. They also weigh more in each single
/// gallery that admits many.
/// @param steps Of Adam, between two changes of those weights.
cv::xface::Rule fitRule(const std::vector<const Trial*>& trials, const std::vector<Aim>& aims, int steps);

} // namespace fit

#endif
