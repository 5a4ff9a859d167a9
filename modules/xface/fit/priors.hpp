// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_PRIORS_HPP
#define XFACE_FIT_PRIORS_HPP

#include <ostream>
#include <string>

namespace fit {

/// Learns the filters and the prior of each network from the openly licensed faces, and writes them as the text of
/// built_in_priors.inc.
void writePriors(const std::string& folder, std::ostream& out);

} // namespace fit

#endif
