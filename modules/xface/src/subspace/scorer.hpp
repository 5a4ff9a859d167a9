// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_SCORER_HPP
#define OPENCV_XFACE_SUBSPACE_SCORER_HPP

#include "gallery.hpp"
#include "subspace.hpp"

#include <memory>

namespace cv::xface {

/// A gallery, made ready to be matched in a subspace.
class Scorer
{
public:
    virtual ~Scorer() = default;

    /// Writes a distance to each person for each of the samples. Somebody must be enrolled.
    virtual void measure(const Mat& samples, double* distances) const = 0;

    /// The distance between two samples. Needs no gallery, and nothing learned.
    virtual double compare(const Mat& first, const Mat& second) const = 0;

    /// Saves whatever cannot be computed again from the gallery and the subspace, bit for bit.
    virtual void write(Record& /*record*/) const {}
};

using ScorerPtr = std::unique_ptr<const Scorer>;

/// `saved` is the record that the scorer wrote, or null for a new one.
using MakeScorer = ScorerPtr (*)(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// The Euclidean distance from a face's features to those of each person's nearest photo.
ScorerPtr scoreByNearestPhoto(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// The Euclidean distance from a face's features to those of each person's mean.
ScorerPtr scoreByMean(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// The decision of a linear SVM for each person against the rest, in the units of the features. One person
/// has no rest, and is matched by the nearest photo.
ScorerPtr scoreBySvm(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// How far each person's likeness to a face stands out from the others', on the scale of kStrangerDistance.
/// The samples must be edge maps.
ScorerPtr scoreAgainstStrangers(const Gallery& gallery, const Subspace& subspace, const Record* saved);

} // namespace cv::xface

#endif
