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
    kLfw,      ///< People with ten or more photos, each cut to the same 112x128 window
    kLfwWhole, ///< Up to 14 photos of each through FaceFinder. The image is empty where it missed the face
    kAr,
    kFeret
};

/// Returns which photo of its person a file of AR (1 to 26) or FERET (1 to 7) is, or 0 for any other file.
int shotNumber(PublicSet set, const std::string& file);

/// A folder that holds public face sets, each in a sub-folder with a fixed name.
class DataFolder
{
public:
    /// Throws if there is no such folder.
    explicit DataFolder(std::string path);

    /// Tells whether the set is there, and otherwise adds it to missing().
    bool offers(PublicSet set);

    /// Returns the set's grey faces, which are read on the first call.
    const FaceSet& faces(PublicSet set, const ShowProgress& progress = {});

    /// Names the folder of each set that was asked for in vain, and where to get the set.
    const std::vector<std::string>& missing() const { return missing_; }

    /// Returns the files that could not be read since the last call.
    std::vector<SkippedFile> takeSkipped() { return std::exchange(skipped_, {}); }

private:
    std::string folderOf(PublicSet set) const;

    std::string path_;
    std::map<PublicSet, FaceSet> loaded_;
    std::vector<std::string> missing_;
    std::vector<SkippedFile> skipped_;
};

} // namespace xfacekit

#endif
