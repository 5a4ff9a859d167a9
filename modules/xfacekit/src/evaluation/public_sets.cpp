// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/public_sets.hpp"

#include "../jobs.hpp"
#include "../photos/files.hpp"
#include "../photos/table.hpp"
#include "xfacekit/photo_file.hpp"
#include "xfacekit/utf8_path.hpp"
#include "xfacekit/video_source.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <filesystem>

namespace xfacekit {
namespace {

namespace fs = std::filesystem;

constexpr int kLfwLeastPhotos = 10;
constexpr int kLfwWholePhotos = 14;
constexpr int kLfwSide = 250;
constexpr int kEssexFrames = 20;
constexpr int kEssexTakeFrames = 5;
constexpr int kDoorFrameStep = 8;
constexpr size_t kFairFaceTrainingPhotos = 2000;
constexpr int kMaxLabelsMegabytes = 64;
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
    case PublicSet::kLfwBoxes:
        return {"lfw",
                "Labeled Faces in the Wild with deep funneling, from http://vis-www.cs.umass.edu/lfw/"};
    case PublicSet::kAr:
        return {"ar", "cropped faces of the AR Face Database, named like M-001-01.bmp, under licence from "
                      "http://www2.ece.ohio-state.edu/~aleix/ARdatabase.html"};
    case PublicSet::kFeret:
        return {"feret", "cropped faces of FERET's b series, named like 01013ba010_960521.tif, under licence "
                         "from https://www.nist.gov/itl/products-and-services/color-feret-database"};
    case PublicSet::kEssex96:
    case PublicSet::kEssex96Boxes:
        return {"essex96", "Libor Spacek's faces96, with a folder for each person"};
    case PublicSet::kDoor:
        return {"door", "clips from one camera, with a folder for each person, such as those of "
                        "https://github.com/intel-iot-devkit/sample-videos"};
    case PublicSet::kFairFace:
    case PublicSet::kFairFaceTraining:
        return {"fairface", "the first 3,000 validation photos of FairFace with a labels.csv of "
                            "file,gender,race, from https://github.com/joojs/fairface"};
    case PublicSet::kGenerated:
        return {"generated", "the portraits of https://github.com/faker-js/assets-person-portrait"};
    }
    CV_Error(cv::Error::StsBadArg, "Unknown public set");
}

std::string lowerStem(const std::string& file)
{
    return cv::toLowerCase(utf8Path(file).stem().string());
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
    const auto* const code = std::ranges::find(kCodes, stem.substr(letters, 2));
    return code == kCodes.end() ? 0 : static_cast<int>(code - kCodes.begin()) + 1;
}

/// AR and FERET name the person in each file, and come with or without a folder for each.
PhotoList listByFileName(PublicSet set, const std::string& folder)
{
    PhotoList list;
    for (const std::string& file : expandFolders({folder}))
        if (shotNumber(set, file) != 0)
            list.photos.push_back({file, lowerStem(file).substr(0, kPersonCodeLength), std::nullopt});
    std::ranges::stable_sort(list.photos,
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
        return lowerStem(photo.file).contains("ambient") || utf8Path(photo.file).extension() == ".bad";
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

PhotoList firstOfEach(const PhotoList& list, int count)
{
    std::map<std::string, int> seen;
    return without(list, [&](const NamedPhoto& photo) { return ++seen[photo.name] > count; });
}

/// Reads "9540474.12.jpg".
int essexFrame(const std::string& file)
{
    const std::string stem = lowerStem(file);
    return std::atoi(stem.substr(stem.rfind('.') + 1).c_str());
}

/// The person steps forward during the burst, so its two ends differ most.
PhotoList listEssex(const std::string& folder)
{
    PhotoList list = without(listPhotos(folder), [](const NamedPhoto& photo) {
        const int frame = essexFrame(photo.file);
        return frame > kEssexTakeFrames && frame <= kEssexFrames - kEssexTakeFrames;
    });
    std::ranges::sort(list.photos, [](const NamedPhoto& a, const NamedPhoto& b) {
        return std::pair(a.name, essexFrame(a.file)) < std::pair(b.name, essexFrame(b.file));
    });
    return list;
}

PhotoList listFairFace(const std::string& folder, bool training)
{
    const std::string labels = folder + "/labels.csv";
    PhotoList list;
    if (!fs::exists(utf8Path(labels)))
        return list;
    const std::vector<TableRow> rows = splitTable(readFile(labels, kMaxLabelsMegabytes), ',');
    for (size_t i = 1; i < rows.size(); ++i)
    {
        const std::vector<std::string>& cells = rows[i].cells;
        if (cells.size() < 3 || (i <= kFairFaceTrainingPhotos) != training)
            continue;
        std::string group = cv::toLowerCase(cells[2] + '_' + cells[1]);
        std::ranges::replace(group, ' ', '_');
        list.photos.push_back({folder + '/' + cells[0], group + '/' + cells[0], std::nullopt});
    }
    return list;
}

PhotoList listOneEach(const std::string& folder)
{
    PhotoList list;
    for (const std::string& file : expandFolders({folder}))
        list.photos.push_back({file, file, std::nullopt});
    return list;
}

PhotoList listSet(PublicSet set, const std::string& folder)
{
    switch (set)
    {
    case PublicSet::kAr:
    case PublicSet::kFeret:
        return listByFileName(set, folder);
    case PublicSet::kYaleB:
        return listYaleB(folder);
    case PublicSet::kLfw:
        return listLfw(folder);
    case PublicSet::kLfwWhole:
    case PublicSet::kLfwBoxes:
        return firstOfEach(listLfw(folder), kLfwWholePhotos);
    case PublicSet::kEssex96:
    case PublicSet::kEssex96Boxes:
        return listEssex(folder);
    case PublicSet::kFairFace:
    case PublicSet::kFairFaceTraining:
        return listFairFace(folder, set == PublicSet::kFairFaceTraining);
    case PublicSet::kGenerated:
        return listOneEach(folder);
    default:
        return listPhotos(folder);
    }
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

std::vector<cv::Mat> doorFrames(const std::string& file)
{
    std::vector<cv::Mat> frames;
    VideoSource video(file);
    for (int index = 0; const auto frame = video.read(); ++index)
        if (index % kDoorFrameStep == 0)
            frames.push_back(frame->image.clone());
    return frames;
}

std::vector<cv::Mat> wholePhotosIn(PublicSet set, const std::string& file)
{
    if (set == PublicSet::kDoor)
        return doorFrames(file);
    cv::Mat photo = readColourPhoto(file);
    if (set == PublicSet::kFairFace || set == PublicSet::kFairFaceTraining)
    {
        const int margin = photo.rows / 5; // They are cut too close for a detector
        cv::copyMakeBorder(photo, photo, margin, margin, margin, margin, cv::BORDER_REPLICATE);
    }
    return {photo};
}

/// The label names the person nearest the centre. Choosing among faces by identity would leak the answer.
cv::Mat centralCrop(PublicSet set, const cv::Mat& photo, const FaceFinder& finder)
{
    const cv::Point centre(photo.size() / 2);
    const auto offset = [&](const Face& face) {
        return cv::norm(face.pose.centre - cv::Point2f(centre)) / face.pose.side;
    };
    const std::vector<Face> found = finder.find(photo);
    const auto face =
        std::ranges::min_element(found, [&](const Face& a, const Face& b) { return offset(a) < offset(b); });
    // LFW centres its person, so a face elsewhere is a bystander's.
    const bool isLfw = set == PublicSet::kLfwWhole || set == PublicSet::kLfwBoxes;
    if (face == found.end() || (isLfw && !face->box.contains(centre)))
        return {};
    const bool asBox = set == PublicSet::kLfwBoxes || set == PublicSet::kEssex96Boxes;
    return asBox ? toGrey(photo(face->box)).clone() : face->crop;
}

LoadedFaces cutCentralFaces(PublicSet set, const PhotoList& list, const FaceFinder& finder,
                            const ShowProgress& progress)
{
    std::vector<std::vector<cv::Mat>> crops(list.photos.size());
    std::vector<std::string> errors(crops.size());
    const auto cutOne = [&](int i) {
        try
        {
            for (const cv::Mat& photo : wholePhotosIn(set, list.photos[i].file))
                crops[i].push_back(centralCrop(set, photo, finder));
        }
        catch (const cv::Exception& error)
        {
            errors[i] = error.err;
        }
    };
    runJobs(static_cast<int>(crops.size()), cutOne, progress);

    LoadedFaces loaded{{}, list.skipped};
    std::vector<std::string>& names = loaded.faces.names;
    for (size_t i = 0; i < crops.size(); ++i)
    {
        const NamedPhoto& photo = list.photos[i];
        if (names.empty() || names.back() != photo.name)
            names.push_back(photo.name);
        for (const cv::Mat& crop : crops[i])
            loaded.faces.add(crop, static_cast<int>(names.size()) - 1, photo.file);
        if (!errors[i].empty())
            loaded.skipped.push_back({photo.file, errors[i]});
    }
    return loaded;
}

} // namespace

int shotNumber(PublicSet set, const std::string& file)
{
    if (set == PublicSet::kAr)
        return arShot(lowerStem(file));
    return set == PublicSet::kFeret ? feretShot(lowerStem(file)) : 0;
}

std::string takeOf(PublicSet set, const std::string& file)
{
    if (set != PublicSet::kEssex96 && set != PublicSet::kEssex96Boxes)
        return file;
    return essexFrame(file) <= kEssexTakeFrames ? "far" : "near";
}

DataFolder::DataFolder(std::string path, FinderOptions finder)
    : path_(std::move(path)), finder_(std::move(finder))
{
    if (!fs::is_directory(utf8Path(path_)))
        CV_Error(cv::Error::StsBadArg, path_ + " is not a folder");
}

bool DataFolder::offers(PublicSet set)
{
    if (fs::is_directory(utf8Path(folderOf(set))))
        return true;
    const std::string message = folderOf(set) + ": " + sourceOf(set).whereToGet;
    if (std::ranges::find(missing_, message) == missing_.end())
        missing_.push_back(message);
    return false;
}

const FaceSet& DataFolder::faces(PublicSet set, const ShowProgress& progress)
{
    if (const auto known = loaded_.find(set); known != loaded_.end())
        return known->second;

    const PhotoList list = listSet(set, folderOf(set));
    LoadedFaces read = set < PublicSet::kLfwWhole ? loadFaces(list, FaceFinder({true, {}}), progress)
                                                  : cutCentralFaces(set, list, FaceFinder(finder_), progress);
    if (read.faces.empty())
        CV_Error(cv::Error::StsBadArg, folderOf(set) + " should hold " + sourceOf(set).whereToGet);
    if (set == PublicSet::kLfw)
        cutLfwWindows(read.faces);
    skipped_.insert(skipped_.end(), read.skipped.begin(), read.skipped.end());
    return loaded_[set] = std::move(read.faces);
}

std::string DataFolder::folderOf(PublicSet set) const
{
    return (utf8Path(path_) / sourceOf(set).folder).string();
}

} // namespace xfacekit
