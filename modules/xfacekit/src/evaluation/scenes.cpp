// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/scenes.hpp"

#include "xfacekit/random.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <set>

namespace xfacekit {
namespace {

constexpr size_t kPhotosOfOthers = 5;

/// So many people of LFW are altered, and the rest are enrolled beside them as they are.
constexpr size_t kAlteredPeople = 80;

/// Paints the rows between two shares of the height, apart from a tenth of the width on each side.
cv::Mat withBand(const cv::Mat& crop, double top, double bottom, int grey)
{
    const int margin = crop.cols / 10;
    cv::Mat covered = crop.clone();
    covered.rowRange(cvFloor(top * crop.rows), cvFloor(bottom * crop.rows))
        .colRange(margin, crop.cols - margin)
        .setTo(cv::Scalar::all(grey));
    return covered;
}

/// Adds the take's crops until `wanted` of them are there, and returns how many are still wanted.
size_t addTake(FaceSet& faces, const Take& take, int label, size_t wanted = SIZE_MAX)
{
    const size_t count = std::min(wanted, take.size());
    for (size_t i = 0; i < count; ++i)
        faces.add(take[i], label, {});
    return wanted - count;
}

template <typename Test>
auto keepingNames(Test wanted)
{
    return [wanted](Subjects& subjects, Subjects&) {
        const auto unwanted = [&](const Subject& subject) { return !wanted(subject.name); };
        subjects.erase(std::remove_if(subjects.begin(), subjects.end(), unwanted), subjects.end());
    };
}

/// People of one gender, profession and styling, whom a small gallery confuses most.
bool isActress(const std::string& name)
{
    static const std::set<std::string> kNames = {
        "Angelina_Jolie",  "Britney_Spears",  "Catherine_Zeta-Jones", "Halle_Berry",  "Jennifer_Aniston",
        "Jennifer_Garner", "Jennifer_Lopez",  "Julianne_Moore",       "Meryl_Streep", "Naomi_Watts",
        "Nicole_Kidman",   "Renee_Zellweger", "Salma_Hayek",          "Winona_Ryder"};
    return kNames.contains(name);
}

Scene sceneOf(const std::string& source, PublicSet set, GalleryShape shape, int draws,
              decltype(Scene::arrange) arrange = {})
{
    return {cv::format("scenes/%s/%dx%d%s", source.c_str(), shape.people, shape.photosEach,
                       shape.others > 0 ? "/among_lfw" : ""),
            set, shape, draws, std::move(arrange)};
}

Scene alteredScene(const std::string& source, const Alteration& alter)
{
    return sceneOf(source, PublicSet::kLfwWhole, {1, 5, 20}, 30, [=](Subjects& subjects, Subjects& others) {
        subjects.resize(std::min(kAlteredPeople, subjects.size()));
        others.erase(others.begin(), others.begin() + static_cast<std::ptrdiff_t>(subjects.size()));
        subjects = altered(subjects, alter);
    });
}

} // namespace

Subjects subjectsOf(DataFolder& data, PublicSet set)
{
    const FaceSet& faces = data.faces(set);
    Subjects subjects;
    for (const std::vector<int>& own : faces.indicesByLabel())
    {
        Subject subject;
        std::string last;
        for (const int i : own)
        {
            if (faces.images[i].empty())
                continue;
            if (const std::string take = takeOf(set, faces.files[i]); std::exchange(last, take) != take)
                subject.takes.emplace_back();
            subject.takes.back().push_back(faces.images[i]);
            subject.name = faces.names[faces.labels[i]];
        }
        if (!subject.takes.empty())
            subjects.push_back(std::move(subject));
    }
    return subjects;
}

Alteration blurredBy(double sigma)
{
    return [sigma](const cv::Mat& crop) {
        cv::Mat blurred;
        cv::GaussianBlur(crop, blurred, {}, sigma * crop.cols / 100);
        return blurred;
    };
}

cv::Mat withMask(const cv::Mat& crop)
{
    return withBand(crop, 0.55, 0.97, 200);
}

cv::Mat withSunglasses(const cv::Mat& crop)
{
    return withBand(crop, 0.3, 0.48, 15);
}

Subjects altered(Subjects subjects, const Alteration& alter)
{
    for (Subject& subject : subjects)
        for (Take& take : subject.takes)
            std::ranges::transform(take, take.begin(), alter);
    return subjects;
}

Split drawGallery(const Subjects& subjects, const Subjects& others, const GalleryShape& shape, int seed)
{
    cv::RNG rng = seededRng({seed, shape.people, shape.photosEach, shape.others});
    Split split;
    std::vector<std::string> names;
    for (const int index : permutation(subjects.size(), rng))
    {
        const std::vector<Take>& takes = subjects[index].takes;
        const int label = static_cast<int>(names.size());
        names.push_back(subjects[index].name);
        size_t wanted = label < shape.people ? shape.photosEach : 0;
        for (const int take : permutation(takes.size(), rng))
        {
            if (wanted > 0)
                wanted = addTake(split.gallery, takes[take], label, wanted);
            else
                addTake(label < shape.people ? split.probes : split.strangers, takes[take], label);
        }
    }

    std::vector<int> chosen = permutation(others.size(), rng);
    chosen.resize(std::min<size_t>(chosen.size(), shape.others));
    for (const int index : chosen)
    {
        size_t wanted = kPhotosOfOthers;
        for (const Take& take : others[index].takes)
            wanted = addTake(split.gallery, take, static_cast<int>(names.size()), wanted);
        names.push_back(others[index].name);
    }
    split.gallery.names = split.probes.names = split.strangers.names = names;
    split.strangers = randomSample(split.strangers, shape.maxStrangers, seed);
    return split;
}

std::vector<Scene> benchmarkScenes()
{
    constexpr PublicSet kWhole = PublicSet::kLfwWhole;
    std::vector<Scene> scenes = {sceneOf("lfw", kWhole, {1, 5}, 80),
                                 sceneOf("lfw", kWhole, {3, 5}, 40),
                                 sceneOf("lfw", kWhole, {10, 5}, 15),
                                 sceneOf("lfw", kWhole, {79, 5}, 4),
                                 sceneOf("lfw", kWhole, {3, 1}, 40),
                                 sceneOf("lfw", kWhole, {49, 1}, 4),
                                 sceneOf("lfw", kWhole, {79, 1}, 4),
                                 sceneOf("actresses", kWhole, {1, 5}, 56, keepingNames(isActress)),
                                 sceneOf("essex96", PublicSet::kEssex96, {1, 5}, 60),
                                 sceneOf("essex96", PublicSet::kEssex96, {30, 5}, 6),
                                 sceneOf("essex96", PublicSet::kEssex96, {1, 5, 40}, 30),
                                 sceneOf("door", PublicSet::kDoor, {2, 5}, 100),
                                 sceneOf("door", PublicSet::kDoor, {1, 5, 40}, 20),
                                 sceneOf("orl_crops", PublicSet::kOrl, {1, 5, 20}, 30),
                                 sceneOf("boxes/lfw", PublicSet::kLfwBoxes, {3, 5}, 40),
                                 sceneOf("boxes/essex96", PublicSet::kEssex96Boxes, {1, 5}, 60),
                                 alteredScene("blur_1.5", blurredBy(1.5)),
                                 alteredScene("blur_3", blurredBy(3)),
                                 alteredScene("masks", withMask),
                                 alteredScene("sunglasses", withSunglasses)};
    for (const char* race :
         {"black", "east_asian", "indian", "latino_hispanic", "middle_eastern", "southeast_asian", "white"})
    {
        for (const char* gender : {"female", "male"})
        {
            const std::string group = cv::format("%s_%s", race, gender);
            const auto isMember = [=](const std::string& name) { return name.starts_with(group + '/'); };
            scenes.push_back(
                sceneOf("fairface/" + group, PublicSet::kFairFace, {5, 1}, 20, keepingNames(isMember)));
        }
    }
    return scenes;
}

DrawSplit prepareScene(const Scene& scene, DataFolder& data)
{
    Subjects subjects = subjectsOf(data, scene.set);
    Subjects others = scene.shape.others > 0 ? subjectsOf(data, PublicSet::kLfwWhole) : Subjects();
    if (scene.arrange)
        scene.arrange(subjects, others);
    return [=, shape = scene.shape](int seed) { return drawGallery(subjects, others, shape, seed); };
}

} // namespace xfacekit
