// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/public_sets.hpp"

#include "../jobs.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace xfacekit {
namespace {

namespace fs = std::filesystem;

constexpr int kLfwLeastPhotos = 10;
constexpr int kLfwWholePhotos = 14;
constexpr int kLfwSide = 250;
constexpr int kArShots = 26;
constexpr size_t kPersonCodeLength = 5; // "M-001" in AR, "01013" in FERET

struct Source
{
    const char* folder;
    const char* whereToGet;
};

Source sourceOf(PublicSet set)
{
    switch (set)
    {
    case PublicSet::kOrl:
        return {"orl", "the ORL Database of Faces, from https://cam-orl.co.uk/facedatabase.html"};
    case PublicSet::kYale32:
        return {"yale_32", "32x32 crops of the Yale Face Database, from "
                           "http://www.cad.zju.edu.cn/home/dengcai/Data/FaceData.html"};
    case PublicSet::kYale64:
        return {"yale_64", "64x64 crops of the Yale Face Database, from "
                           "http://www.cad.zju.edu.cn/home/dengcai/Data/FaceData.html"};
    case PublicSet::kYaleB:
        return {"yale_b", "the cropped Extended Yale Face Database B, from "
                          "http://vision.ucsd.edu/~leekc/ExtYaleDatabase/ExtYaleB.html"};
    case PublicSet::kLfw:
    case PublicSet::kLfwWhole:
        return {"lfw",
                "Labeled Faces in the Wild with deep funneling, from http://vis-www.cs.umass.edu/lfw/"};
    case PublicSet::kAr:
        return {"ar", "cropped faces of the AR Face Database, named like M-001-01.bmp, under licence from "
                      "http://www2.ece.ohio-state.edu/~aleix/ARdatabase.html"};
    case PublicSet::kFeret:
        return {"feret", "cropped faces of FERET's b series, named like 01013ba010_960521.tif, under licence "
                         "from https://www.nist.gov/itl/products-and-services/color-feret-database"};
    }
    CV_Error(cv::Error::StsBadArg, "Unknown public set");
}

std::string lowerStem(const std::string& file)
{
    return cv::toLowerCase(fs::path(file).stem().string());
}

/// Reads "m-001-01" or "w-050-26".
int arShot(const std::string& stem)
{
    for (int shot = 1; shot <= kArShots && stem.size() > kPersonCodeLength; ++shot)
    {
        const std::string ending = stem.substr(kPersonCodeLength);
        if (ending == cv::format("-%02d", shot) || ending == cv::format("-%d", shot))
            return shot;
    }
    return 0;
}

/// Reads "01013ba010_960521", or the colour release's "01013_960521_ba".
int feretShot(const std::string& stem)
{
    // Frontal, turned by 25 and 15 degrees to each side, another expression, another light.
    constexpr std::array kCodes = {"ba", "bd", "be", "bf", "bg", "bj", "bk"};
    const size_t letters = stem.find_first_not_of("0123456789_");
    if (letters == std::string::npos || letters < kPersonCodeLength)
        return 0;
    const auto* const code = std::find(kCodes.begin(), kCodes.end(), stem.substr(letters, 2));
    return code == kCodes.end() ? 0 : static_cast<int>(code - kCodes.begin()) + 1;
}

/// AR and FERET name the person in each file, and come with or without a folder for each.
PhotoList listByFileName(PublicSet set, const std::string& folder)
{
    PhotoList list;
    for (const std::string& file : expandFolders({folder}))
        if (shotNumber(set, file) != 0)
            list.photos.push_back({file, lowerStem(file).substr(0, kPersonCodeLength), std::nullopt});
    std::stable_sort(list.photos.begin(), list.photos.end(),
                     [](const NamedPhoto& a, const NamedPhoto& b) { return a.name < b.name; });
    return list;
}

template <typename Test>
PhotoList without(PhotoList list, Test unwanted)
{
    list.photos.erase(std::remove_if(list.photos.begin(), list.photos.end(), unwanted), list.photos.end());
    return list;
}

PhotoList listYaleB(const std::string& folder)
{
    return without(listPhotos(folder), [](const NamedPhoto& photo) {
        return lowerStem(photo.file).find("ambient") != std::string::npos ||
               fs::path(photo.file).extension() == ".bad";
    });
}

PhotoList listLfw(const std::string& folder)
{
    const PhotoList list = listPhotos(folder);
    std::map<std::string, int> counts;
    for (const NamedPhoto& photo : list.photos)
        ++counts[photo.name];
    return without(list, [&](const NamedPhoto& photo) { return counts[photo.name] < kLfwLeastPhotos; });
}

PhotoList listSet(PublicSet set, const std::string& folder)
{
    if (set == PublicSet::kAr || set == PublicSet::kFeret)
        return listByFileName(set, folder);
    if (set == PublicSet::kLfw || set == PublicSet::kLfwWhole)
        return listLfw(folder);
    return set == PublicSet::kYaleB ? listYaleB(folder) : listPhotos(folder);
}

void cutLfwWindows(FaceSet& faces)
{
    for (int i = 0; i < faces.size(); ++i)
    {
        cv::Mat& image = faces.images[i];
        if (image.size() != cv::Size(kLfwSide, kLfwSide))
            CV_Error_(cv::Error::StsBadSize,
                      ("%s is %dx%d, but the photos of LFW are %dx%d", faces.files[i].c_str(), image.cols,
                       image.rows, kLfwSide, kLfwSide));
        image = image(cv::Rect(69, 61, 112, 128)).clone();
    }
}

/// LFW's label names the person at the centre. Choosing among faces by identity would leak the answer.
FaceSet centralFaces(FaceSet photos, const ShowProgress& progress)
{
    const FaceFinder finder;
    const auto cropOne = [&](int i) {
        const cv::Point centre(photos.images[i].size() / 2);
        const std::vector<Face> found = finder.find(photos.images[i]);
        const auto face =
            std::find_if(found.begin(), found.end(), [&](const Face& f) { return f.box.contains(centre); });
        photos.images[i] = face == found.end() ? cv::Mat() : face->crop;
    };
    runJobs(photos.size(), cropOne, progress);
    return photos;
}

} // namespace

int shotNumber(PublicSet set, const std::string& file)
{
    if (set == PublicSet::kAr)
        return arShot(lowerStem(file));
    return set == PublicSet::kFeret ? feretShot(lowerStem(file)) : 0;
}

DataFolder::DataFolder(std::string path) : path_(std::move(path))
{
    if (!fs::is_directory(path_))
        CV_Error(cv::Error::StsBadArg, path_ + " is not a folder");
}

bool DataFolder::offers(PublicSet set)
{
    if (fs::is_directory(folderOf(set)))
        return true;
    const std::string message = folderOf(set) + ": " + sourceOf(set).whereToGet;
    if (std::find(missing_.begin(), missing_.end(), message) == missing_.end())
        missing_.push_back(message);
    return false;
}

const FaceSet& DataFolder::faces(PublicSet set, const ShowProgress& progress)
{
    if (const auto known = loaded_.find(set); known != loaded_.end())
        return known->second;

    const size_t passes = set == PublicSet::kLfwWhole ? 2 : 1;
    const PhotoList list = listSet(set, folderOf(set));
    LoadedFaces read = list.photos.empty()
                           ? LoadedFaces()
                           : loadFaces(list, FaceFinder({true, {}}), partOf(progress, 0, passes));
    if (read.faces.empty())
        CV_Error(cv::Error::StsBadArg, folderOf(set) + " should hold " + sourceOf(set).whereToGet);
    if (set == PublicSet::kLfw)
        cutLfwWindows(read.faces);
    if (set == PublicSet::kLfwWhole)
        read.faces = centralFaces(read.faces.photos(0, kLfwWholePhotos), partOf(progress, 1, passes));
    skipped_.insert(skipped_.end(), read.skipped.begin(), read.skipped.end());
    return loaded_[set] = std::move(read.faces);
}

std::string DataFolder::folderOf(PublicSet set) const
{
    return (fs::path(path_) / sourceOf(set).folder).string();
}

} // namespace xfacekit
