// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_SIMULATION_HPP
#define XFACE_FIT_SIMULATION_HPP

#include "pipeline/model.hpp"
#include "populations.hpp"

namespace fit {

/// What the decision was given for one probe, and the truth.
struct Attempt
{
    enum Truth
    {
        kStranger,
        kRightPerson,
        kWrongPerson, ///< An enrolled person whose best score is another's
        kEnrolledPhoto,
        kNonFace
    };

    cv::xface::Evidence evidence;
    Truth truth;
};

/// One simulated gallery.
struct Trial
{
    int population = 0;
    int people = 0; ///< Of that population
    int photosEach = 0;
    int others = 0; ///< People of another population
    int negatives = 0;
    bool heldOut = false; ///< Its people are among the third whom no rule is fitted on
    std::vector<Attempt> attempts{};
};

/// Draws galleries of every kind, enrols each in the model, and tries its people and strangers on it.
/// @param model Its extractor must be ready.
/// @param rounds How many times to draw each population's number of galleries.
std::vector<Trial> simulate(const cv::xface::Model& model, const std::vector<Population>& populations,
                            int rounds, int seed);

} // namespace fit

#endif
