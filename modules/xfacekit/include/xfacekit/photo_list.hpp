// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PHOTO_LIST_HPP
#define XFACEKIT_PHOTO_LIST_HPP

#include "xfacekit/person.hpp"
#include "xfacekit/photo_file.hpp"

#include <optional>
#include <string>
#include <vector>

namespace xfacekit {

struct NamedPhoto
{
    std::string file;
    std::string name;         ///< In normalName()'s form
    std::optional<int> label; ///< The number that a list or a file's name gives the person
    bool named = true;        ///< False where only the number is given, which then stands for the name

    /// A photo that is not on disk, which `file` then only describes in messages.
    std::optional<PhotoSource> inMemory = std::nullopt;

    PhotoSource source() const { return inMemory.value_or(file); }
};

/// A file that was left out, and why, in words for the user.
struct SkippedFile
{
    std::string file;
    std::string reason;
};

struct PhotoList
{
    /// Each person's photos stand together. A folder's are sorted, and a list's keep its order.
    std::vector<NamedPhoto> photos;
    std::vector<SkippedFile> skipped;
};

/// Lists a folder that has a sub-folder for each person, a folder of files that are named after people, or a
/// list file. No photo is opened. Throws if the source cannot be read or names no photo.
PhotoList listPhotos(const std::string& folderOrList);

/// Lists files, and folders at any depth, as photos of one person.
PhotoList listPhotosOf(const std::string& name, const std::vector<std::string>& filesOrFolders);

/// As listPhotosOf(), where photos in memory may stand among the paths. Messages call them "photo 1" and so on.
PhotoList listSourcesOf(const std::string& name, const std::vector<PhotoSource>& sources);

/// Replaces each folder by the sorted files under it, leaving out litter such as Thumbs.db.
std::vector<std::string> expandFolders(const std::vector<std::string>& filesOrFolders);

/// Parses the UTF-8 text of a list file: rows of `path;label[;name]`, with paths relative to the folder.
/// Commas or tabs may stand for the semicolons. Throws, naming the line, where the list is ambiguous.
PhotoList parsePhotoList(const std::string& text, const std::string& folder);

} // namespace xfacekit

#endif
