// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_AIMS_HPP
#define XFACE_FIT_AIMS_HPP

#include "populations.hpp"

namespace fit {

/// What a rule is asked for in one population.
struct Aim
{
    double importance;         ///< Of naming its people
    double admitted;           ///< The share of its strangers that may be admitted, in each kind of gallery
    double pairImportance = 1; ///< A further factor for a gallery of one photo, which is what compare() makes
    double idPhotoImportance = 1; ///< And one for a gallery of ten or more people with one photo each
    double caution = 1;           ///< A factor on the cost of admitting its strangers
};

/// An aim for each population.
std::vector<Aim> aimsOf(const std::string& rule, const std::vector<Population>& populations);

} // namespace fit

#endif
