// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_LOAD_FACES_HPP
#define XFACEKIT_LOAD_FACES_HPP

#include "xfacekit/face_finder.hpp"
#include "xfacekit/face_set.hpp"
#include "xfacekit/photo_list.hpp"
#include "xfacekit/progress.hpp"

namespace xfacekit {

struct LoadedFaces
{
    FaceSet faces;                    ///< In the list's order. Labels number the list's people from 0.
    std::vector<SkippedFile> skipped; ///< The list's own, and each photo that gave no face
};

/// Reads the photos on all threads and crops the named person's face from each. Among several faces it
/// takes the one that clearly matches the person's other photos, or else skips the photo.
LoadedFaces loadFaces(const PhotoList& list, const FaceFinder& finder, const ShowProgress& progress = {});

/// Tells from a sample whether the photos are cropped faces rather than whole photos.
bool looksCropped(const PhotoList& list);

} // namespace xfacekit

#endif
