// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "simulation.hpp"

#include "common/parallel.hpp"
#include "input/input.hpp"
#include "input/sharpness.hpp"
#include "learn/vectors.hpp"

#include <xfacekit/random.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace fit {
namespace {

using namespace cv::xface;
using cv::Mat;
using xfacekit::FaceSet;
using xfacekit::Subject;
using xfacekit::Subjects;

/// Faces are extracted once. In place of each crop, the subjects then hold its place in these tables.
class Samples
{
public:
    explicit Samples(const Model& model) : extractor_(model.extractor()), scorer_(model.scorer()) {}

    Mat reserve(const Mat& crop)
    {
        const auto [place, isNew] = places_.emplace(crop.data, static_cast<int>(crops_.size()));
        if (isNew)
            crops_.push_back(crop);
        return Mat(1, 1, CV_32S, cv::Scalar(place->second));
    }

    void extractAll()
    {
        const int count = static_cast<int>(crops_.size());
        enrolled_ = extractor_.allocateSamples(count);
        probes_ = {extractor_.allocateSamples(count), cv::Mat_<float>(count, 1)};
        forEachIndex(count, [&](int i) {
            const Mat crop = toCrop(crops_[i], extractor_.cropFormat(), ImageName{"Image", i});
            extractor_.extract(crop, probes_.samples.row(i));
            if (extractor_.cropFormat().colour) // It makes no virtual photos, and is slow.
                probes_.samples.row(i).copyTo(enrolled_.row(i));
            else
                extractor_.extractForGallery(crop, enrolled_.row(i));
            probes_.sharpness(i) = measureSharpness(crop);
        });
    }

    Mat enrolled(const Mat& face) const { return enrolled_.row(face.at<int>(0)); }

    Probes probes(const std::vector<Mat>& faces) const
    {
        const int count = static_cast<int>(faces.size());
        Probes chosen{extractor_.allocateSamples(count), cv::Mat_<float>(count, 1)};
        for (int i = 0; i < count; ++i)
        {
            probes_.samples.row(faces[i].at<int>(0)).copyTo(chosen.samples.row(i));
            chosen.sharpness(i) = probes_.sharpness(faces[i].at<int>(0));
        }
        return chosen;
    }

    /// The sum of a person's whitened features, at unit length.
    Mat meanFace(const Subject& subject) const
    {
        Mat total;
        Mat features;
        for (const xfacekit::Take& take : subject.takes)
        {
            extractor_.decode(enrolled(take.front()), features);
            total = total.empty() ? features.clone() : total + features;
        }
        scorer_.whiten(total);
        return total * inverseLength(total);
    }

private:
    const Extractor& extractor_;
    const Scorer& scorer_;
    std::map<const uchar*, int> places_;
    std::vector<Mat> crops_;
    Mat enrolled_;
    Probes probes_;
};

int logUniform(cv::RNG& random, int most)
{
    return std::min(most, static_cast<int>(std::exp(random.uniform(0.0, std::log(most + 1.0)))));
}

bool chance(cv::RNG& random, double probability)
{
    return random.uniform(0.0, 1.0) < probability;
}

/// A name without its group.
std::string ownName(const Subject& subject)
{
    return subject.name.substr(subject.name.find('/') + 1);
}

Subjects chooseCircle(Subjects subjects, int circle, const Samples& samples, cv::RNG& random)
{
    const Subject centre = subjects[random.uniform(0, static_cast<int>(subjects.size()))];
    if ((circle & Population::kSameGroup) != 0)
    {
        const std::string group = centre.name.substr(0, centre.name.find('/'));
        const auto isOutside = [&](const Subject& subject) { return !subject.name.starts_with(group + '/'); };
        std::erase_if(subjects, isOutside);
    }
    if ((circle & Population::kLookAlikes) != 0)
    {
        const Mat face = samples.meanFace(centre);
        std::multimap<float, Subject, std::greater<>> byLikeness;
        for (const Subject& subject : subjects)
            byLikeness.emplace(dot(face, samples.meanFace(subject)), subject);
        subjects.resize(std::min(std::max<size_t>(subjects.size() / 8, 5), subjects.size()));
        auto next = byLikeness.begin();
        for (Subject& subject : subjects)
            subject = next++->second;
    }
    return subjects;
}

class Simulator
{
public:
    Simulator(const Model& model, const std::vector<Population>& populations)
        : model_(model), populations_(populations), samples_(model)
    {
        for (const Population& population : populations)
        {
            const Subjects all =
                altered(population.subjects, [&](const Mat& crop) { return samples_.reserve(crop); });
            for (auto& part : subjects_)
                part.emplace_back();
            for (size_t i = 0; i < all.size(); ++i)
                subjects_[static_cast<int>(i % 3 == 2)].back().push_back(all[i]);
        }
        for (const Mat& image : drawNonFaces())
            nonFaces_.push_back(samples_.reserve(image));
        samples_.extractAll();
    }

    void run(Trial& trial, cv::RNG& random) const
    {
        const std::vector<Subjects>& part = subjects_[static_cast<int>(trial.heldOut)];
        Subjects subjects =
            chooseCircle(part[trial.population], populations_[trial.population].circle, samples_, random);
        const std::vector<Mat> background = takeBackground(subjects, random);
        const Subjects others = chooseOthers(part, trial.population, subjects, random);
        const xfacekit::Split split = drawSplit(subjects, others, trial, random);

        std::vector<Mat> twice = background; // The first half of a background is trained on.
        twice.insert(twice.end(), background.begin(), background.end());
        trial.negatives = static_cast<int>(background.size());
        const Model model =
            model_.withGallery(Gallery(enrol(split.gallery, others, random), samples_.probes(twice)));

        const FaceSet probes = randomSample(split.probes, kMostProbes, 0);
        tryFaces(model, probes.images, trial, [&](int i, int label) {
            return label == probes.labels[i] ? Attempt::kRightPerson : Attempt::kWrongPerson;
        });
        tryFaces(model, split.strangers.images, trial, [](int, int) { return Attempt::kStranger; });
        const FaceSet own = randomSample(split.gallery, 2, 0);
        tryFaces(model, own.images, trial, [&](int i, int label) {
            return label == own.labels[i] ? Attempt::kEnrolledPhoto : Attempt::kWrongPerson;
        });
        const auto first = nonFaces_.begin() + random.uniform(0, static_cast<int>(nonFaces_.size()) - 4);
        tryFaces(model, {first, first + 4}, trial, [](int, int) { return Attempt::kNonFace; });
    }

private:
    static constexpr int kMostProbes = 60;
    static constexpr int kMostStrangers = 60;

    /// Now and then, takes some of the subjects away as the strangers that the user calibrates with.
    std::vector<Mat> takeBackground(Subjects& subjects, cv::RNG& random) const
    {
        std::vector<Mat> faces;
        if (!model_.scorer().takesNegatives() || subjects.size() < 20 || !chance(random, 0.15))
            return faces;
        const auto wanted = static_cast<size_t>(random.uniform(30, 400));
        for (size_t left = subjects.size() / 3; left > 0 && faces.size() < wanted; --left)
        {
            const auto leaver = subjects.begin() + random.uniform(0, static_cast<int>(subjects.size()));
            for (const xfacekit::Take& take : leaver->takes)
                faces.insert(faces.end(), take.begin(), take.end());
            subjects.erase(leaver);
        }
        return faces;
    }

    /// People from another camera, of whom none is among the subjects. Half of them may have to give way.
    static Subjects chooseOthers(const std::vector<Subjects>& part, int population, Subjects& subjects,
                                 cv::RNG& random)
    {
        const int source = chance(random, 0.7) ? 0 : random.uniform(0, static_cast<int>(part.size()));
        if (source == population || !chance(random, 0.42))
            return {};
        Subjects others;
        for (const Subject& other : part[source])
        {
            const auto same = std::ranges::find_if(subjects, [&](const Subject& subject) {
                return !other.name.empty() && ownName(subject) == ownName(other);
            });
            if (same != subjects.end() && (subjects.size() < 20 || chance(random, 0.7)))
                continue;
            if (same != subjects.end())
                subjects.erase(same);
            others.push_back(other);
        }
        return others;
    }

    xfacekit::Split drawSplit(const Subjects& subjects, const Subjects& others, Trial& trial,
                              cv::RNG& random) const
    {
        constexpr std::array kPhotoCounts = {1, 1, 1, 1, 1, 2, 3, 5, 5, 5, 5, 5, 8, 8, 16, 40};
        const int available = static_cast<int>(subjects.size());
        trial.others = others.empty() ? 0 : logUniform(random, static_cast<int>(others.size()));
        if (trial.others > 0 && chance(random, 0.5))
            trial.others = std::min<int>(random.uniform(10, 50), static_cast<int>(others.size()));
        // One person, a few, or many.
        const int size = random.uniform(0, trial.others > 0 ? 2 : 3);
        const int most = std::max(1, available * 3 / 4);
        trial.people = std::min(most, size == 0   ? 1
                                      : size == 1 ? 1 + logUniform(random, 8)
                                                  : 9 + logUniform(random, most));
        if (const int fewest = populations_[trial.population].fewestPeople; trial.people < fewest)
            trial.people = random.uniform(std::min(fewest, most), most + 1);
        int photos = 0; // A take of everybody's must be left to try.
        for (size_t take = 1; take < subjects.front().takes.size(); ++take)
            photos += static_cast<int>(subjects.front().takes[take].size());
        trial.photosEach =
            std::clamp(kPhotoCounts[random.uniform(0, static_cast<int>(kPhotoCounts.size()))],
                       populations_[trial.population].fewestPhotos,
                       std::clamp(photos * 3 / 4, std::min(photos, 5), 40) + static_cast<int>(photos == 0));
        return drawGallery(subjects, others, {trial.people, trial.photosEach, trial.others, kMostStrangers},
                           static_cast<int>(random.next() >> 1));
    }

    /// Now and then the counts are uneven, one person has a hundred frames, or there is a folder of "Others".
    std::vector<Person> enrol(const FaceSet& gallery, const Subjects& others, cv::RNG& random) const
    {
        const bool uneven = chance(random, 0.2);
        std::vector<Person> people;
        for (const std::vector<int>& own : gallery.indicesByLabel())
        {
            if (own.empty())
                continue;
            const int count = static_cast<int>(own.size());
            const int kept = count > 8 && people.empty() && chance(random, 0.5) ? 100
                             : uneven                                           ? logUniform(random, count)
                                                                                : count;
            people.push_back({gallery.labels[own.front()], {}});
            for (int i = 0; i < kept; ++i)
                people.back().samples.push_back(samples_.enrolled(gallery.images[own[i % count]]));
        }
        if (!others.empty() && chance(random, 0.1))
        {
            people.push_back({INT_MAX, {}});
            for (size_t i = 0; i < std::min<size_t>(others.size(), 100); ++i)
                people.back().samples.push_back(samples_.enrolled(others[i].takes.back().back()));
        }
        return people;
    }

    void tryFaces(const Model& model, const std::vector<Mat>& faces, Trial& trial,
                  const std::function<Attempt::Truth(int face, int label)>& truthOf) const
    {
        if (faces.empty())
            return;
        model.score(samples_.probes(faces), [&](int face, const ScoredProbe& probe) {
            const int best = placeOfHighest(probe.scores);
            Evidence facts = model.evidence(probe, best);
            facts[kLogNegatives] =
                logNegatives(trial.negatives); // Two equal halves tell nothing of relevance.
            trial.attempts.push_back({facts, truthOf(face, model.gallery().people()[best].label)});
        });
    }

    const Model& model_;
    const std::vector<Population>& populations_;
    Samples samples_;
    std::array<std::vector<Subjects>, 2> subjects_; ///< To fit on and held out, by population
    std::vector<Mat> nonFaces_;
};

} // namespace

std::vector<Trial> simulate(const Model& model, const std::vector<Population>& populations, int rounds,
                            int seed)
{
    const Simulator simulator(model, populations);
    std::vector<Trial> trials;
    for (int round = 0; round < rounds; ++round)
    {
        for (int population = 0; std::cmp_less(population, populations.size()); ++population)
        {
            Trial trial{population};
            trial.heldOut = round % 3 == 2;
            trials.insert(trials.end(), populations[population].galleries, trial);
        }
    }
    forEachIndex(static_cast<int>(trials.size()), [&](int index) {
        cv::RNG random = xfacekit::seededRng({seed, index});
        simulator.run(trials[index], random);
    });
    return trials;
}

} // namespace fit
