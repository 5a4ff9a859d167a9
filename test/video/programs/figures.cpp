// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Prints the figures of doc/door.md. XFACE_TEST_DATA names the folder of face sets.

#include "video/door_trial.hpp"
#include "xfacekit/photo_file.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <ctime>
#include <print>

namespace {

using namespace door;

std::string set(const std::string& name)
{
    const char* data = std::getenv("XFACE_TEST_DATA");
    return std::string(data != nullptr ? data : ".") + '/' + name;
}

void report(const std::string& scene, const Counts& counts)
{
    std::println("{:28} {} of {} right, {} of {} strangers named", scene, counts.right, counts.enrolledClips,
                 counts.named, counts.strangersClips);
    EXPECT_LE(counts.named, 0.03 * counts.strangersClips);
}

template <typename Job>
double cpuMilliseconds(const Job& job)
{
    const std::clock_t start = std::clock();
    job();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Each clip is enrolled once by itself, and once with a clip each of the next two people.
TEST(Figures, Door)
{
    const std::vector<Clip> clips = readClips(set("door"));
    const auto people = byPerson(clips);
    for (const FaceSet& crowd : {FaceSet(), readCrowd(set("lfw"))})
    {
        for (const size_t enrolled : {1, 3})
        {
            Counts counts;
            for (size_t first = 0; first < people.size(); ++first)
            {
                for (size_t turn = 0; turn < people[first].size(); ++turn)
                {
                    std::vector<const Clip*> chosen;
                    for (size_t i = first; i < first + enrolled; ++i)
                        chosen.push_back(people[i % people.size()][turn % people[i % people.size()].size()]);
                    addTrial(counts, clips, chosen, crowd);
                }
            }
            report(cv::format("door, %zu among %zu others", enrolled, crowd.names.size()), counts);
            EXPECT_GE(counts.right, 0.95 * counts.enrolledClips);
        }
    }
}

/// Thirty people are enrolled from their first five frames. Everybody then walks to and fro for half a minute
/// through their other frames.
TEST(Figures, LongStays)
{
    std::map<std::string, std::vector<cv::Mat>> frames;
    std::map<std::string, int> seen;
    PhotoList gallery;
    for (const NamedPhoto& photo : listPhotos(set("essex96")).photos)
    {
        if (++seen[photo.name] > 5)
            frames[photo.name].push_back(readGreyPhoto(photo.file).image);
        else if (seen.size() <= 30)
            gallery.photos.push_back(photo);
    }
    PhotoRecognizer model;
    model.enrol(gallery);
    Counts counts;
    for (const auto& [person, images] : frames)
    {
        std::vector<Frame> stay(120);
        const int last = static_cast<int>(images.size()) - 1;
        for (int i = 0; i < 120; ++i)
            stay[i] = {images[last - std::abs(i % (2 * last) - last)], i / 4.0};
        const std::vector<Visit> visits = visitsIn(stay, model);
        const bool enrolled = person <= gallery.photos.back().name;
        ++(enrolled ? counts.enrolledClips : counts.strangersClips);
        if (enrolled && visits.size() == 1 && visits[0].name == person)
            ++counts.right;
        if (!enrolled &&
            std::ranges::any_of(visits, [](const Visit& visit) { return visit.name.has_value(); }))
            ++counts.named;
    }
    report("essex96, long stays", counts);
}

/// The clips are enlarged to 960x720, and widened to 1280x720 by a mirrored border.
TEST(Figures, Speed)
{
    cv::setNumThreads(1);
    const std::vector<Clip> clips = readClips(set("door"));
    const PhotoRecognizer model = enrol({clips.data()}, readCrowd(set("lfw")));
    double tracking = 0;
    double identifying = 0;
    size_t count = 0;
    for (Clip clip : clips)
    {
        for (Frame& frame : clip.frames)
        {
            cv::Mat large;
            cv::resize(frame.image, large, {960, 720});
            cv::copyMakeBorder(large, frame.image, 0, 0, 160, 160, cv::BORDER_REFLECT);
        }
        tracking += cpuMilliseconds([&] { visitsIn(clip.frames, model); });
        identifying += cpuMilliseconds([&] { model.identify(clip.frames.back().image); });
        count += clip.frames.size();
    }
    std::println("1280x720: tracking {:.2f} ms a frame, identify() {:.2f} ms", tracking / count,
                 identifying / clips.size());
    EXPECT_LT(tracking / count, identifying / clips.size() / 4);
}

} // namespace
