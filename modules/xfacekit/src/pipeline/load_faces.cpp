// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/load_faces.hpp"

#include "../jobs.hpp"
#include "crop_people.hpp"
#include "xfacekit/photo_file.hpp"

#include <atomic>
#include <map>

namespace xfacekit {
namespace {

constexpr size_t kSampledPhotos = 24;

/// The face of a crop spans at least this share of its width.
constexpr float kFilledShare = 0.7F;

/// The detector misses a face that is cut very close, so a small upright image without one counts as a crop.
constexpr int kWidestCrop = 400;

/// Returns 1 for a crop, -1 for a whole photo and 0 for a file that cannot be read.
int voteOnFraming(const FaceFinder& finder, const PhotoSource& source)
{
    try
    {
        const Photo photo = readGreyPhoto(source, 2 * kWidestCrop);
        const std::vector<Face> faces = finder.find(photo.image);
        if (faces.empty())
            return photo.size.width <= std::min(kWidestCrop, photo.size.height) ? 1 : -1;
        return faces[0].pose.side >= kFilledShare * static_cast<float>(photo.image.cols) ? 1 : -1;
    }
    catch (const cv::Exception&)
    {
        return 0;
    }
}

} // namespace

LoadedFaces loadFaces(const PhotoList& list, const FaceFinder& finder, const ShowProgress& progress)
{
    LoadedFaces all{{}, list.skipped};
    std::map<std::string, int> labelOf;
    const Verifier nobody = [](const cv::Mat&, const std::string&) { return std::nullopt; };
    cropPeople(list.photos, finder, nobody, progress, [&](const LoadedFaces& chunk) {
        const FaceSet& faces = chunk.faces;
        for (const std::string& name : faces.names)
            if (labelOf.emplace(name, static_cast<int>(labelOf.size())).second)
                all.faces.names.push_back(name);
        for (int i = 0; i < faces.size(); ++i)
            all.faces.add(faces.images[i], labelOf[faces.names[faces.labels[i]]], faces.files[i]);
        all.skipped.insert(all.skipped.end(), chunk.skipped.begin(), chunk.skipped.end());
    });
    return all;
}

bool looksCropped(const PhotoList& list)
{
    const FaceFinder finder;
    const size_t count = std::min(kSampledPhotos, list.photos.size());
    std::atomic<int> total = 0;
    runJobs(static_cast<int>(count), [&](int i) {
        total += voteOnFraming(finder, list.photos[i * list.photos.size() / count].source());
    });
    return total > 0;
}

} // namespace xfacekit
