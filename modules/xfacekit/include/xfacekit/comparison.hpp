// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_COMPARISON_HPP
#define XFACEKIT_COMPARISON_HPP

#include "xfacekit/load_faces.hpp"
#include "xfacekit/result_table.hpp"
#include "xfacekit/trial.hpp"

namespace xfacekit {

struct ComparisonOptions
{
    int photosEach = 0; ///< Photos to enrol, or 0 for half of what the median person has, up to five
    int splits = 3;
    int maxProbes = 300;   ///< In a split
    int maxGallery = 1000; ///< In a split. Beyond it people are sampled, as Fisherfaces takes cubic time
};

/// What one contender did over all splits.
struct Standing
{
    std::string name;
    std::vector<Trial> closed; ///< Everyone is enrolled
    Answers openProbes;        ///< Half of the people are enrolled
    Answers strangers;         ///< The other half
};

struct Comparison
{
    std::string method; ///< In words
    std::vector<Standing> standings;
};

/// Moves to `skipped` each face that repeats, pixel for pixel, an earlier one of the same person.
/// A probe with a copy in the gallery would flatter every recognizer.
LoadedFaces withoutRepeats(LoadedFaces loaded);

/// Measures contenders on the same splits of a user's faces, one at a time so that their times compare.
/// Throws unless there are two people, and somebody has two photos.
Comparison compareOn(const FaceSet& faces, const std::vector<Contender>& contenders,
                     const ComparisonOptions& options = {}, const ShowProgress& progress = {});

/// Lays out each contender's accuracy and speed.
Table comparisonTable(const Comparison& comparison);

} // namespace xfacekit

#endif
