// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_REPORT_HPP
#define XFACEKIT_REPORT_HPP

#include "xfacekit/comparison.hpp"

namespace xfacekit {

/// Answers each photo with a model that was trained on four fifths of the set, without that photo.
Answers crossValidate(const FaceSet& faces, const Contender& contender, const ShowProgress& progress = {});

/// Picks from crossValidate()'s answers the photos that match another person below the threshold, surest first.
std::vector<int> suspectPhotos(const Answers& heldOut, double threshold);

/// Writes one self-contained HTML page: the comparison, the trade-off against strangers, and from `heldOut`
/// the confusions and the photos that look mislabelled. The page shows those photos.
/// `heldOut` is crossValidate()'s result for `judge`, the name of a recognizer on xface's distance scale.
std::string htmlReport(const LoadedFaces& loaded, const Comparison& comparison, const std::string& judge,
                       const Answers& heldOut);

} // namespace xfacekit

#endif
