// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_DOOR_TRIAL_HPP
#define XFACE_TEST_DOOR_TRIAL_HPP

#include "xfacekit/face_tracker.hpp"
#include "xfacekit/video_faces.hpp"
#include "xfacekit/video_source.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

/// People are enrolled from one clip each, and all other clips of the camera are watched.
namespace door {

using namespace xfacekit;

struct Clip
{
    std::string person;
    std::string file;
    std::vector<Frame> frames;
};

struct Counts
{
    int enrolledClips = 0;
    int right = 0; ///< They gave one visit, with the person's name
    int strangersClips = 0;
    int named = 0;
};

inline std::vector<Clip> readClips(const std::string& folder)
{
    SourceOptions grey;
    grey.colour = false;
    std::vector<Clip> clips;
    for (const std::string& file : expandFolders({folder}))
    {
        clips.push_back({std::filesystem::path(file).parent_path().filename().string(), file, {}});
        VideoSource video(file, grey);
        while (const std::optional<Frame> frame = video.read())
            clips.back().frames.push_back(*frame);
    }
    return clips;
}

/// The first five photos of the first forty people.
inline FaceSet readCrowd(const std::string& folder)
{
    PhotoList list;
    std::map<std::string, int> photos;
    for (const NamedPhoto& photo : listPhotos(folder).photos)
        if (++photos[photo.name] <= 5 && photos.size() <= 40)
            list.photos.push_back(photo);
    return loadFaces(list, FaceFinder()).faces;
}

inline PhotoRecognizer enrol(const std::vector<const Clip*>& clips, FaceSet faces)
{
    PhotoRecognizer model;
    for (const Clip* clip : clips)
    {
        const int label = static_cast<int>(faces.names.size());
        faces.names.push_back(clip->person);
        model.recognizer()->setLabelInfo(label, clip->person);
        for (const Face& face : searchVideo(clip->file, model.finder()).faces)
            faces.add(face.crop, label, clip->file);
    }
    model.recognizer()->train(faces.images, faces.labels);
    return model;
}

inline std::vector<Visit> visitsIn(const std::vector<Frame>& frames, const PhotoRecognizer& model)
{
    FaceTracker tracker(model);
    for (const Frame& frame : frames)
        tracker.track(frame.image, frame.seconds);
    tracker.finish();
    return tracker.takeVisits();
}

inline void addTrial(Counts& counts, const std::vector<Clip>& clips, const std::vector<const Clip*>& enrolled,
                     const FaceSet& crowd)
{
    const PhotoRecognizer model = enrol(enrolled, crowd);
    std::map<std::string, const Clip*> clipOf;
    for (const Clip* clip : enrolled)
        clipOf[clip->person] = clip;
    for (const Clip& clip : clips)
    {
        const auto own = clipOf.find(clip.person);
        if (own != clipOf.end() && own->second == &clip)
            continue;
        const std::vector<Visit> visits = visitsIn(clip.frames, model);
        if (own != clipOf.end())
        {
            ++counts.enrolledClips;
            counts.right += visits.size() == 1 && visits[0].name == clip.person ? 1 : 0;
        }
        else
        {
            ++counts.strangersClips;
            counts.named +=
                std::ranges::any_of(visits, [](const Visit& visit) { return visit.name.has_value(); }) ? 1
                                                                                                       : 0;
        }
    }
}

/// The clips of each person.
inline std::vector<std::vector<const Clip*>> byPerson(const std::vector<Clip>& clips)
{
    std::vector<std::vector<const Clip*>> people;
    for (const Clip& clip : clips)
    {
        if (people.empty() || people.back()[0]->person != clip.person)
            people.emplace_back();
        people.back().push_back(&clip);
    }
    return people;
}

} // namespace door

#endif
