// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_SYNTHETIC_HPP
#define XFACEKIT_SYNTHETIC_HPP

#include "xfacekit/face_set.hpp"

namespace xfacekit {

/// How synthetic photos are taken. A strength of 0 turns that variation off; 4 is the most.
struct SyntheticOptions
{
    cv::Size size{92, 112};
    int seed = 0;       ///< Each seed has its own people
    float lighting = 1; ///< How far the light's direction and brightness vary
    float pose = 1;     ///< How far the head turns, tilts, shifts and changes expression
    float noise = 1;    ///< The strength of sensor noise
};

/// Draws one photo of one person who does not exist: a CV_8UC1 head on a plain ground.
/// The pixels depend only on the arguments, and not on the platform or the thread count.
cv::Mat syntheticFace(int person, int photo, const SyntheticOptions& options = {});

/// Draws photos 0 to `photos` - 1 of persons 0 to `people` - 1, person by person, on all threads.
/// Label 7 is named "person_00007", and its files "person_00007/000.png" and so on.
FaceSet syntheticFaces(int people, int photos, const SyntheticOptions& options = {});

} // namespace xfacekit

#endif
