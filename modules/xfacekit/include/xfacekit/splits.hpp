// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_SPLITS_HPP
#define XFACEKIT_SPLITS_HPP

#include "xfacekit/face_set.hpp"

#include <climits>

namespace xfacekit {

/// The parts of one trial. No photo is in two of them.
struct Split
{
    FaceSet gallery;   ///< The photos to enrol
    FaceSet probes;    ///< Other photos of the people enrolled
    FaceSet strangers; ///< Photos of the people left out
};

struct SplitOptions
{
    int photosEach = 5; ///< Photos to enrol. A person with no more than that keeps one back, if they have two
    int people = INT_MAX;    ///< The most people to enrol
    int maxProbes = INT_MAX; ///< The most probes to keep, and the most strangers' photos
};

/// Draws a split. The same arguments give the same split on every platform.
Split randomSplit(const FaceSet& faces, const SplitOptions& options, int seed);

/// Returns the set in a random order. FaceSet::photos() then draws photos of each person.
FaceSet shuffled(const FaceSet& faces, int seed);

/// Returns `count` random photos of the set, or all that it has.
FaceSet randomSample(const FaceSet& faces, int count, int seed);

/// Returns copies of 8-bit grey faces in which a block at a random place is black and white noise.
/// The block has the image's proportions, and covers `share` of it, from 0 to 1.
FaceSet withNoiseBlocks(const FaceSet& faces, double share, int seed);

} // namespace xfacekit

#endif
