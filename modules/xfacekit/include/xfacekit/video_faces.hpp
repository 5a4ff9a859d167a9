// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VIDEO_FACES_HPP
#define XFACEKIT_VIDEO_FACES_HPP

#include "xfacekit/face_finder.hpp"

namespace xfacekit {

/// Whether a source is to be enrolled as video: a file with a video's ending, an address, a device, or a
/// camera's number that no file or folder has as its name.
bool isVideo(const std::string& source);

enum class FacesOf
{
    kMainPerson, ///< Without bystanders. It is an error if no face stands out
    kEverybody   ///< Up to 64 appearances, the most prominent first
};

/// Picks up to eight sharp frames that differ of each face that is wanted. A live source is watched for five
/// seconds from the first face.
SearchedFile searchVideo(const std::string& source, const FaceFinder& finder,
                         FacesOf whom = FacesOf::kMainPerson);

} // namespace xfacekit

#endif
