// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PUBLISHED_HPP
#define XFACEKIT_PUBLISHED_HPP

#include "xfacekit/metrics.hpp"

#include <string>

namespace xfacekit {

struct PublishedRow
{
    std::string algorithm;
    std::vector<Summary> figures; ///< By column. The deviation is NaN where the paper gives none
};

/// Returns "table1" to "table8" of Li, Wu and Kittler's paper, or "dci", the table of Nhat and Lee's.
const std::vector<PublishedRow>& publishedTable(const std::string& name);

} // namespace xfacekit

#endif
