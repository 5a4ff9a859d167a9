// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_CROP_PEOPLE_HPP
#define XFACEKIT_CROP_PEOPLE_HPP

#include "xfacekit/load_faces.hpp"
#include "xfacekit/video_faces.hpp"

namespace xfacekit {

/// The distance from a crop to the named person, if there is a photo to compare it with.
using Verifier = std::function<std::optional<double>(const cv::Mat& crop, const std::string& name)>;

/// A file that is no photo and has no photo's ending is also tried as a video.
SearchedFile search(const NamedPhoto& photo, const FaceFinder& finder, FacesOf whom);

/// Says why a photo gave no face to use, or a video not all of its frames.
SkippedFile skipped(const NamedPhoto& photo, const SearchedFile& file);

/// Does loadFaces()'s work on a list of any length, a few thousand photos at a time, keeping each person's
/// photos together. `take` gets each chunk, with its own labels. `enrolled` helps to tell a person from
/// bystanders where the chunk has no photo of them alone.
void cropPeople(const std::vector<NamedPhoto>& photos, const FaceFinder& finder, const Verifier& enrolled,
                const ShowProgress& progress, const std::function<void(LoadedFaces chunk)>& take);

} // namespace xfacekit

#endif
