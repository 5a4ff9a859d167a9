// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_DCI_VARIATION_HPP
#define OPENCV_XFACE_SUBSPACE_DCI_VARIATION_HPP

#include "gallery/stacked_samples.hpp"

// The two ways in which DCI finds the matrix Q of what varies between the photos of a person. Each returns Q'
// for a Subspace, takes the people's means, and chooses the rank itself where it is given -1.

namespace cv::xface {

/// The leading eigenvectors of the within-class scatter of the lines, as in the paper.
/// The rank is chosen by leaving out one photo at a time.
Mat hardVariation(const StackedSamples& photos, const Mat& means, int lineLength, int rank);

/// Shortens those eigenvectors, so that taking them out leaves more of a weak direction than of a strong one.
/// The rank is that of the energies which stand out from what so few photos would give by chance.
Mat softVariation(const StackedSamples& photos, const Mat& means, int lineLength, int rank);

} // namespace cv::xface

#endif
