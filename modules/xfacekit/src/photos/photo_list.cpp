// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/photo_list.hpp"

#include "file_names.hpp"
#include "files.hpp"
#include "litter.hpp"
#include "table.hpp"
#include "xfacekit/utf8_path.hpp"
#include "xfacekit/video_faces.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace xfacekit {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sortedEntries(const fs::path& folder, std::error_code& error)
{
    std::vector<fs::path> entries;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        entries.push_back(entry->path());
    removeLitter(entries);
    std::ranges::sort(entries);
    return entries;
}

bool isFolder(const fs::path& path)
{
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// One spelling for each folder. On Windows, some shares and RAM disks have no canonical one.
fs::path identityOf(const fs::path& folder)
{
    std::error_code error;
    const fs::path canonical = fs::canonical(folder, error);
    return error ? folder.lexically_normal() : canonical;
}

/// A folder that cannot be read is listed as a file, so that reading it reports the reason.
void collectFiles(const fs::path& path, std::set<fs::path>& visited, std::vector<std::string>& files)
{
    std::error_code error;
    if (isFolder(path))
    {
        // Links may lead in a circle.
        if (!visited.insert(identityOf(path)).second)
            return;
        for (const fs::path& entry : sortedEntries(path, error))
            collectFiles(entry, visited, files);
        if (!error)
            return;
    }
    files.push_back(path.string());
}

[[noreturn]] void refuseUnnamedPhotos(const std::string& cause)
{
    CV_Error(cv::Error::StsBadArg,
             cause + "; to add one person's photos, give their name (--name, or name= in Python)");
}

/// Lists a folder in which the files' names give the people.
PhotoList listLoosePhotos(const std::vector<fs::path>& entries)
{
    std::vector<std::string> files;
    std::vector<SkippedFile> others;
    for (const fs::path& entry : entries)
    {
        if (hasPhotoEnding(entry.string()) || isVideo(entry.string()))
            files.push_back(entry.string());
        else
            others.push_back({entry.string(), "not named like a photo or a video"});
    }
    if (files.empty())
        CV_Error(cv::Error::StsBadArg,
                 "expected photos, or a sub-folder of them for each person, and found none");
    PhotoList list = nameByFileNames(files);
    if (list.skipped.size() >= list.photos.size())
        refuseUnnamedPhotos(
            "names such as " + utf8Path(list.skipped[0].file).filename().string() +
            " do not tell whom a photo shows. Make a sub-folder for each person, name the files as in "
            "\"Ann Lee 2.jpg\", or write a list of path;label;name");
    list.skipped.insert(list.skipped.end(), others.begin(), others.end());
    return list;
}

PhotoList listFolder(const fs::path& folder)
{
    std::error_code error;
    const std::vector<fs::path> entries = sortedEntries(folder, error);
    if (error)
        CV_Error(cv::Error::StsError, error.message());

    PhotoList list;
    std::ptrdiff_t loosePhotos = 0;
    std::ptrdiff_t placedPhotos = 0;
    for (const fs::path& entry : entries)
    {
        const std::string name = normalName(entry.filename().string());
        if (!isFolder(entry) || name.empty())
        {
            list.skipped.push_back({entry.string(), "not in a folder with a person's name"});
            loosePhotos += hasPhotoEnding(entry.string()) ? 1 : 0;
            continue;
        }
        std::set<fs::path> visited = {identityOf(folder)};
        std::vector<std::string> files;
        collectFiles(entry, visited, files);
        if (files.empty())
            list.skipped.push_back({entry.string(), "the folder is empty"});
        placedPhotos += std::count_if(files.begin(), files.end(), hasPhotoEnding);
        for (std::string& file : files)
            list.photos.push_back({std::move(file), name, std::nullopt});
    }
    if (list.photos.empty())
        list = listLoosePhotos(entries);
    // One person's folder may have a sub-folder such as "holiday", which must not become a person.
    else if (loosePhotos > 0 && loosePhotos >= placedPhotos)
        refuseUnnamedPhotos("half or more of the photos are not in a person's sub-folder");
    std::ranges::stable_sort(list.photos,
                             [](const NamedPhoto& a, const NamedPhoto& b) { return a.name < b.name; });
    return list;
}

PhotoList readList(const fs::path& file)
{
    if (hasPhotoEnding(file.string()))
        refuseUnnamedPhotos("expected a folder or a list, not a photo");
    PhotoList list = parsePhotoList(readFile(file.string(), kMaxTableMegabytes), file.parent_path().string());
    if (list.photos.empty())
        CV_Error(cv::Error::StsParseError, "expected rows of path;label[;name], and found none");
    return list;
}

} // namespace

PhotoList listPhotos(const std::string& folderOrList)
{
    try
    {
        const fs::path path = utf8Path(folderOrList);
        return isFolder(path) ? listFolder(path) : readList(path);
    }
    catch (const cv::Exception& error)
    {
        CV_Error(error.code, folderOrList + ": " + error.err);
    }
}

PhotoList listPhotosOf(const std::string& name, const std::vector<std::string>& filesOrFolders)
{
    return listSourcesOf(name, {filesOrFolders.begin(), filesOrFolders.end()});
}

PhotoList listSourcesOf(const std::string& name, const std::vector<PhotoSource>& sources)
{
    const std::string person = normalName(name);
    if (person.empty())
        CV_Error(cv::Error::StsBadArg, "the person's name is empty");
    PhotoList list;
    std::set<fs::path> visited;
    for (size_t i = 0; i < sources.size(); ++i)
    {
        std::vector<std::string> files;
        if (const auto* path = std::get_if<std::string>(&sources[i]))
            collectFiles(utf8Path(*path), visited, files);
        else
            list.photos.push_back({"photo " + std::to_string(i + 1), person, std::nullopt, true, sources[i]});
        for (std::string& file : files)
            list.photos.push_back({std::move(file), person, std::nullopt});
    }
    return list;
}

std::vector<std::string> expandFolders(const std::vector<std::string>& filesOrFolders)
{
    std::set<fs::path> visited;
    std::vector<std::string> files;
    for (const std::string& path : filesOrFolders)
        collectFiles(utf8Path(path), visited, files);
    return files;
}

} // namespace xfacekit
