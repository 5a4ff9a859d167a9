// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "crop_people.hpp"

#include "../jobs.hpp"
#include "../photos/files.hpp"
#include "xfacekit/video_source.hpp"

#include <opencv2/xface/networks.hpp>

#include <algorithm>
#include <map>

namespace xfacekit {
namespace {

constexpr size_t kChunkPhotos = 4000;

/// Among several faces, the person's must be nearer to them than every other by this much.
constexpr double kLeastMargin = 5;

/// It must also pass for theirs, since they may be absent, or else be this many times as wide as the next.
constexpr float kForeground = 1.5F;

/// Beside a face so many times as wide, the others are background unless one of them clearly leads.
constexpr float kFarForeground = 3;

/// A video gives several faces, but of one person.
bool isCrowded(const SearchedFile& file)
{
    return file.faces.size() > 1 && !file.isVideo;
}

/// A stream's address may hold a password.
std::string shownName(const NamedPhoto& photo)
{
    return withoutSecrets(photo.file);
}

size_t chunkEnd(const std::vector<NamedPhoto>& photos, size_t begin)
{
    size_t end = std::min(begin + kChunkPhotos, photos.size());
    while (end < std::min(begin + 2 * kChunkPhotos, photos.size()) &&
           photos[end].name == photos[end - 1].name)
        ++end;
    return end;
}

/// Trains on the photos that show one person. Only a crowded photo makes that worth it.
Verifier trainVerifier(const NamedPhoto* photos, const std::vector<SearchedFile>& files,
                       const Verifier& enrolled)
{
    std::vector<cv::Mat> crops;
    std::vector<int> labels;
    std::map<std::string, int> labelOf;
    bool anyCrowded = false;
    for (size_t i = 0; i < files.size(); ++i)
    {
        if (isCrowded(files[i]))
        {
            anyCrowded = true;
            continue;
        }
        for (const Face& face : files[i].faces)
        {
            crops.push_back(face.crop);
            labels.push_back(labelOf.emplace(photos[i].name, static_cast<int>(i)).first->second);
        }
    }
    if (crops.empty() || !anyCrowded)
        return enrolled;

    const auto judge = cv::face::L12D2PCANet::create();
    judge->train(crops, labels);
    return [judge, labelOf, enrolled](const cv::Mat& crop, const std::string& name) {
        const auto label = labelOf.find(name);
        return label == labelOf.end() ? enrolled(crop, name) : judge->verify(crop, label->second);
    };
}

/// Returns the person's face among several, which come largest first, or null if that is in doubt.
const Face* chooseAmong(const std::vector<Face>& faces, const std::string& name, const Verifier& distanceTo)
{
    const Face* largest = faces.data();
    const float prominence = largest->pose.side / faces[1].pose.side;
    const Face* bySize = prominence >= kFarForeground ? largest : nullptr;
    std::vector<std::pair<double, const Face*>> ranked;
    for (const Face& face : faces)
    {
        const std::optional<double> distance = distanceTo(face.crop, name);
        if (!distance)
            return prominence >= kForeground ? largest : nullptr;
        ranked.emplace_back(*distance, &face);
    }
    std::ranges::sort(ranked);
    const auto [distance, nearest] = ranked[0];
    if (ranked[1].first - distance < kLeastMargin)
        return bySize;
    return distance < cv::face::kStrangerDistance || (nearest == largest && prominence >= kForeground)
               ? nearest
               : nullptr;
}

LoadedFaces chooseFaces(const NamedPhoto* photos, const std::vector<SearchedFile>& files,
                        const Verifier& enrolled)
{
    const Verifier distanceTo = trainVerifier(photos, files, enrolled);
    LoadedFaces loaded;
    std::vector<std::string>& names = loaded.faces.names;
    for (size_t i = 0; i < files.size(); ++i)
    {
        const NamedPhoto& photo = photos[i];
        if (names.empty() || names.back() != photo.name)
            names.push_back(photo.name);
        std::vector<Face> own = files[i].faces;
        if (isCrowded(files[i]))
        {
            const Face* chosen = chooseAmong(files[i].faces, photo.name, distanceTo);
            own = chosen == nullptr ? std::vector<Face>() : std::vector{*chosen};
        }
        for (const Face& face : own)
            loaded.faces.add(face.crop, static_cast<int>(names.size()) - 1, shownName(photo));
        if (own.empty() || !files[i].error.empty())
            loaded.skipped.push_back(skipped(photo, files[i]));
    }
    return loaded;
}

} // namespace

SearchedFile search(const NamedPhoto& photo, const FaceFinder& finder, FacesOf whom)
{
    if (!photo.inMemory && isVideo(photo.file))
        return searchVideo(photo.file, finder, whom);
    SearchedFile still = finder.searchFile(photo.source());
    if (still.error.empty() || photo.inMemory || hasPhotoEnding(photo.file))
        return still;
    SearchedFile video = searchVideo(photo.file, finder, whom);
    return video.faces.empty() ? still : video;
}

SkippedFile skipped(const NamedPhoto& photo, const SearchedFile& file)
{
    if (file.faces.empty() || !file.error.empty())
        return {shownName(photo), file.error.empty() ? "no face found" : file.error};
    return {shownName(photo),
            std::to_string(file.faces.size()) + " faces, and it is not clear which is " + photo.name};
}

void cropPeople(const std::vector<NamedPhoto>& photos, const FaceFinder& finder, const Verifier& enrolled,
                const ShowProgress& progress, const std::function<void(LoadedFaces)>& take)
{
    for (size_t begin = 0; begin < photos.size();)
    {
        std::vector<SearchedFile> files(chunkEnd(photos, begin) - begin);
        runJobs(
            static_cast<int>(files.size()),
            [&](int i) { files[i] = search(photos[begin + i], finder, FacesOf::kMainPerson); },
            [&](double share) { partOf(progress, 0, photos.size())(begin + share * files.size()); });
        take(chooseFaces(&photos[begin], files, enrolled));
        begin += files.size();
        partOf(progress, begin, photos.size())(0);
    }
}

} // namespace xfacekit
