// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PUBLIC_SETS_HPP
#define XFACEKIT_PUBLIC_SETS_HPP

#include "xfacekit/load_faces.hpp"

#include <map>
#include <utility>

namespace xfacekit {

enum class PublicSet
{
    kOrl,
    kYale32,
    kYale64,
    kYaleB,
    kLfw, ///< People with ten or more photos, each cut to the same 112x128 window
    kAr,
    kFeret,

    // These are whole photos, cut by FaceFinder. The image is empty where it missed the face.
    kLfwWhole, ///< Up to 14 photos of each of those people
    kEssex96,  ///< The first five and the last five frames of each person's burst
    kDoor,     ///< Every eighth frame of each person's clips
    kFairFace, ///< One photo each, from the 2,001st on. A name is like "east_asian_female/2001.jpg"

    // The same photos, cut at the face's upright box as a tutorial's program cuts them, and not aligned.
    kLfwBoxes,
    kEssex96Boxes,

    // The built-in prior is learned from these, so no figure is measured on them.
    kFairFaceTraining, ///< The first 2,000
    kGenerated         ///< Portraits of nobody
};

/// Names the sitting that a file of the set comes from.
std::string takeOf(PublicSet set, const std::string& file);

/// Returns which photo of its person a file of AR (1 to 26) or FERET (1 to 7) is, or 0 for any other file.
int shotNumber(PublicSet set, const std::string& file);

/// A folder that holds public face sets, each in a sub-folder with a fixed name.
class DataFolder
{
public:
    /// The finder cuts the sets of whole photos. Throws if there is no such folder.
    explicit DataFolder(std::string path, FinderOptions finder = {});

    /// Tells whether the set is there, and otherwise adds it to missing().
    bool offers(PublicSet set);

    /// Returns the set's faces, which are read on the first call.
    const FaceSet& faces(PublicSet set, const ShowProgress& progress = {});

    /// Names the folder of each set that was asked for in vain, and where to get the set.
    const std::vector<std::string>& missing() const { return missing_; }

    /// Returns the files that could not be read since the last call.
    std::vector<SkippedFile> takeSkipped() { return std::exchange(skipped_, {}); }

private:
    std::string folderOf(PublicSet set) const;

    std::string path_;
    FinderOptions finder_;
    std::map<PublicSet, FaceSet> loaded_;
    std::vector<std::string> missing_;
    std::vector<SkippedFile> skipped_;
};

} // namespace xfacekit

#endif
