// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "populations.hpp"

#include <opencv2/imgproc.hpp>
#include <xfacekit/random.hpp>
#include <xfacekit/synthetic.hpp>

#include <map>

namespace fit {
namespace {

using cv::Mat;
using xfacekit::PublicSet;
using xfacekit::Subject;
using xfacekit::Subjects;

Mat withNoise(const Mat& crop, double deviation, cv::RNG& random)
{
    Mat noise(crop.size(), CV_16SC(crop.channels()));
    random.fill(noise.reshape(1), cv::RNG::NORMAL, 0, deviation);
    Mat noisy;
    cv::add(crop, noise, noisy, cv::noArray(), CV_8U);
    return noisy;
}

/// A fixed camera. All of its faces share its angle, light, resolution, noise reduction and sharpening.
/// Its people do not pose: now and then one turns away, or has a hand in front.
class Camera
{
public:
    explicit Camera(int seed) : random_(xfacekit::seededRng({4, seed}))
    {
        width_ = random_.uniform(30.0, 70.0);
        smoothing_ = random_.uniform(4.0, 24.0);
        sharpening_ = random_.uniform(0.0, 1.2);
        pitch_ = random_.uniform(-0.14, 0.14);
        yaw_ = random_.uniform(0.0, 0.12);
        haze_ = random_.uniform(0.0, 0.5);
        shading_.create(6, 4);
        random_.fill(shading_, cv::RNG::UNIFORM, 0.65, 1.2);
    }

    Mat operator()(const Mat& crop)
    {
        const double turn = random_.uniform(0, 4) == 0 ? 0.16 : 0.03;
        const double yaw = yaw_ + random_.gaussian(turn);
        const double pitch = pitch_ + random_.gaussian(turn);
        // The face is taken to bulge towards the camera, so its middle moves most.
        cv::Mat_<cv::Vec2f> source(crop.size());
        source.forEach([&](cv::Vec2f& point, const int* at) {
            const double x = 2.0 * at[1] / crop.cols - 1;
            const double y = 2.0 * at[0] / crop.rows - 1;
            point = cv::Vec2d(at[1] + yaw * (1 - x * x) * crop.cols / 2,
                              at[0] + pitch * (1 - (x * x + y * y) / 2) * crop.rows / 2);
        });
        Mat seen;
        cv::remap(crop, seen, source, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REFLECT);
        if (random_.uniform(0, 8) == 0)
            drawHand(seen);
        cv::resize(seen, seen, {}, width_ / crop.cols, width_ / crop.cols, cv::INTER_AREA);
        Mat light;
        cv::resize(shading_, light, seen.size(), 0, 0, cv::INTER_CUBIC);
        cv::merge(std::vector<Mat>(seen.channels(), light), light);
        cv::multiply(seen, light, seen, 1 - haze_, CV_8U);
        seen += cv::Scalar::all(180 * haze_);
        Mat smooth;
        cv::bilateralFilter(withNoise(seen, 2, random_), smooth, 5, smoothing_, 2);
        cv::resize(smooth, smooth, crop.size(), 0, 0, cv::INTER_LINEAR);
        return smooth * (1 + sharpening_) - xfacekit::blurredBy(3)(smooth) * sharpening_;
    }

private:
    void drawHand(Mat& face)
    {
        const cv::Point2d size(face.cols, face.rows);
        const cv::Point2d wrist(random_.uniform(0.0, size.x), size.y * random_.uniform(0.9, 1.2));
        const double direction = random_.uniform(-0.6, 0.6);
        const cv::Scalar skin = cv::mean(face);
        for (int finger = 0; finger < 4; ++finger)
        {
            const double angle = direction + 0.22 * (finger - 1.5);
            const cv::Point2d tip = wrist + cv::Point2d(std::sin(angle), -std::cos(angle)) * size.y / 2;
            cv::line(face, wrist, tip, skin * random_.uniform(0.9, 1.4), face.cols / 8, cv::LINE_AA);
        }
    }

    cv::RNG random_;
    double width_;
    double smoothing_;
    double sharpening_;
    double pitch_;
    double yaw_;
    double haze_;
    cv::Mat_<float> shading_;
};

/// Each of so many cameras sees one in so many of the people, whose names then start with its number.
Subjects throughCameras(const Subjects& all, int cameras, int firstSeed, size_t oneIn = 4)
{
    Subjects subjects;
    for (int camera = 0; camera < cameras; ++camera)
    {
        Subjects own;
        for (size_t i = 0; i < all.size() / 3 * 3; ++i)
            if ((i / 3 + camera) % oneIn == 0)
                own.push_back({std::to_string(camera) + '/' + all[i].name, all[i].takes});
        for (xfacekit::Subject& subject : altered(own, Camera(firstSeed + camera)))
            subjects.push_back(std::move(subject));
    }
    return subjects;
}

/// Covers the lower face or the eyes with a thing that has a rim and folds, and never sits quite the same.
Mat withWornThing(const Mat& crop, bool overEyes, cv::RNG& random)
{
    const cv::Point2d centre(0.5 + random.gaussian(0.02), (overEyes ? 0.39 : 0.8) + random.gaussian(0.015));
    const cv::Point pixel(cvRound(centre.x * crop.cols), cvRound(centre.y * crop.rows));
    const cv::Size axes(crop.cols * 43 / 100, crop.rows * (overEyes ? 9 : 26) / 100);
    const int grey = overEyes ? random.uniform(10, 50) : random.uniform(120, 220);
    Mat covered = crop.clone();
    for (int fold = 0; fold < 4; ++fold)
        cv::ellipse(covered, pixel, {axes.width, axes.height * (4 - fold) / 4}, 0, 0, 360,
                    cv::Scalar::all(grey * (fold % 2 == 0 ? 1 : 0.85)), cv::FILLED, cv::LINE_AA);
    return withNoise(xfacekit::blurredBy(0.6)(covered), 1.5, random);
}

/// Each person's first photo becomes the frames of a video in which they sit still.
Subjects withStillVideo(Subjects subjects, cv::RNG& random)
{
    constexpr int kFrames = 12;
    for (xfacekit::Subject& subject : subjects)
    {
        subject.takes.resize(std::min<size_t>(subject.takes.size(), 4));
        for (xfacekit::Take& take : subject.takes)
        {
            const Mat photo = take.front();
            for (int frame = 1; frame < kFrames; ++frame)
            {
                const double zoom = 1 + random.gaussian(0.015);
                const cv::Matx23d move(zoom, 0, random.gaussian(0.7), 0, zoom, random.gaussian(0.7));
                Mat moved;
                cv::warpAffine(photo, moved, move, photo.size(), cv::INTER_CUBIC, cv::BORDER_REFLECT);
                take.push_back(withNoise(moved, 2, random));
            }
        }
    }
    return subjects;
}

/// At most so many takes of every step-th person, spread evenly.
Subjects thinned(const Subjects& all, size_t step, size_t takes)
{
    Subjects subjects;
    for (size_t i = 0; i < all.size(); ++i)
    {
        // Whole triples, so that a person has the same place in one, and is held out in every population or none.
        if (i / 3 % step != 0)
            continue;
        subjects.push_back({all[i].name, {}});
        const size_t count = std::min(takes, all[i].takes.size());
        for (size_t take = 0; take < count; ++take)
            subjects.back().takes.push_back(all[i].takes[take * all[i].takes.size() / count]);
    }
    return subjects;
}

/// The people who have at least so many takes, with up to twice as many.
Subjects withTakes(Subjects subjects, size_t fewest)
{
    const auto hasTooFew = [=](const Subject& subject) { return subject.takes.size() < fewest; };
    std::erase_if(subjects, hasTooFew);
    return thinned(subjects, 1, 2 * fewest);
}

/// Each lamp position of Yale B stands for a room with a fixed light. Names start with its number.
Subjects underFixedLights(const xfacekit::FaceSet& yale)
{
    const std::vector<std::vector<int>> byLabel = yale.indicesByLabel();
    Subjects subjects;
    int room = 0;
    for (const cv::Point lamp : {cv::Point(0, 0), {0, 45}, {40, 0}, {-70, 10}})
    {
        ++room;
        for (size_t label = 0; label < byLabel.size() / 3 * 3; ++label)
        {
            std::multimap<double, int> byDistance;
            for (const int i : byLabel[label])
            {
                const std::string angles =
                    yale.files[i].substr(yale.files[i].rfind("P00A") + 4); // "+035E-20"
                byDistance.emplace(cv::norm(cv::Point(std::stoi(angles), std::stoi(angles.substr(5))) - lamp),
                                   i);
            }
            constexpr size_t kLampsOfARoom = 8;
            Subject& subject =
                subjects.emplace_back(Subject{std::to_string(room) + '/' + yale.names[label], {}});
            for (auto photo = byDistance.begin();
                 photo != byDistance.end() && subject.takes.size() < kLampsOfARoom; ++photo)
                subject.takes.push_back({yale.images[photo->second]});
        }
    }
    return subjects;
}

/// So many drawn people in each style, whose names start with its number. Nobody looks less like the real sets.
Subjects syntheticSubjects(int people, int photos, const std::vector<xfacekit::SyntheticOptions>& styles)
{
    Subjects subjects;
    for (const xfacekit::SyntheticOptions& style : styles)
    {
        const xfacekit::FaceSet faces = xfacekit::syntheticFaces(people, photos, style);
        for (int i = 0; i < faces.size(); ++i)
        {
            if (i % photos == 0)
                subjects.push_back({cv::format("%d/%d.%d", style.seed, style.seed, faces.labels[i]), {}});
            subjects.back().takes.push_back({faces.images[i]});
        }
    }
    return subjects;
}

} // namespace

std::vector<Population> loadPopulations(xfacekit::DataFolder& data, bool wholePhotosOnly)
{
    cv::RNG random = xfacekit::seededRng({1});
    const Subjects lfw = subjectsOf(data, PublicSet::kLfwWhole);
    const Subjects essex = subjectsOf(data, PublicSet::kEssex96);
    const Subjects some = thinned(lfw, 2, 8);
    const Subjects fairFace = subjectsOf(data, PublicSet::kFairFace);
    const auto worn = [&](bool overEyes) {
        return [&random, overEyes](const Mat& crop) { return withWornThing(crop, overEyes, random); };
    };
    const Subjects bursts = throughCameras(essex, 10, 6);
    constexpr int kGroup = Population::kSameGroup;
    constexpr int kAlike = Population::kLookAlikes;
    std::vector<Population> populations = {
        {"lfw", lfw, 26},
        {"lfw, look-alikes", lfw, 8, kAlike},
        {"essex96", essex, 8},
        {"fairface", fairFace, 2},
        {"fairface, by group", fairFace, 3, kGroup},
        {"still videos", withStillVideo(thinned(lfw, 4, 4), random), 3},
        {"lfw, cameras", throughCameras(thinned(lfw, 1, 8), 6, 0), 5, kGroup},
        {"essex96, cameras", bursts, 8, kGroup},
        {"essex96, look-alikes", essex, 3, kAlike},
        {"essex96, cameras, look-alikes", bursts, 5, kGroup | kAlike},
        {"blur 1.5", altered(some, xfacekit::blurredBy(1.5)), 7},
        {"blur 3", altered(some, xfacekit::blurredBy(3)), 3},
        {"flat masks", altered(some, xfacekit::withMask), 3},
        {"flat sunglasses", altered(some, xfacekit::withSunglasses), 3},
        {"worn masks", altered(some, worn(false)), 3},
        {"worn sunglasses", altered(some, worn(true)), 3}};
    if (wholePhotosOnly)
        return populations;

    const Subjects crops = subjectsOf(data, PublicSet::kLfw);
    const Subjects orl = subjectsOf(data, PublicSet::kOrl);
    populations.insert(
        populations.end(),
        {{"lfw crops", thinned(crops, 1, 14), 7},
         {"lfw crops, many photos", withTakes(crops, 30), 4, Population::kEverybody, 10},
         {"orl crops", orl, 12},
         {"orl crops, cameras", throughCameras(orl, 8, 16, 1), 6, kGroup},
         {"yale_b crops", thinned(subjectsOf(data, PublicSet::kYaleB), 1, 32), 8},
         {"yale_b crops, fixed light", underFixedLights(data.faces(PublicSet::kYaleB)), 4, kGroup},
         {"lfw boxes", thinned(subjectsOf(data, PublicSet::kLfwBoxes), 1, 8), 4},
         {"essex96 boxes", subjectsOf(data, PublicSet::kEssex96Boxes), 4},
         {"synthetic",
          syntheticSubjects(150, 7,
                            {{{92, 112}, 11}, {{92, 112}, 12}, {{48, 60}, 13}, {{92, 112}, 14, 0.3F, 0.3F}}),
          8, kGroup},
         {"synthetic crowds", syntheticSubjects(2100, 2, {{{92, 112}, 15}, {{48, 60}, 16}}), 1, kGroup, 1,
          200}});
    return populations;
}

std::vector<Mat> drawNonFaces()
{
    constexpr int kCount = 120;
    cv::RNG random = xfacekit::seededRng({2});
    std::vector<Mat> images;
    for (int index = 0; index < kCount; index += 2)
    {
        Mat noise(4 + index, 4 + index, CV_8U);
        random.fill(noise, cv::RNG::UNIFORM, 0, 256);
        cv::resize(noise, images.emplace_back(), {100, 120}, 0, 0, cv::INTER_CUBIC);
        Mat& shapes = images.emplace_back(120, 100, CV_8U, cv::Scalar(random.uniform(0, 256)));
        for (int shape = 0; shape <= index % 9; ++shape)
        {
            const cv::Point centre(random.uniform(0, shapes.cols), random.uniform(0, shapes.rows));
            const int radius = random.uniform(8, 40);
            cv::circle(shapes, centre, radius, cv::Scalar(random.uniform(0, 256)), cv::FILLED);
        }
    }
    return images;
}

} // namespace fit
