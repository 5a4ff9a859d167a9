// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_RULES_HPP
#define XFACE_FIT_RULES_HPP

#include <ostream>
#include <string>

namespace fit {

struct RuleJob
{
    std::string name;    ///< As Design::ruleName() gives it
    std::string data;    ///< The folder of face sets
    std::string network; ///< The ONNX file, for the rule "dnn"
};

/// Fits a rule on two thirds of the people, and reports on the others. Then fits it on everybody, and writes that as
/// the text of its file in src/decide/rules.
void writeRule(const RuleJob& job, std::ostream& out, std::ostream& report);

} // namespace fit

#endif
