// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "model.hpp"

#include "background.hpp"
#include "common/parallel.hpp"
#include "input/sharpness.hpp"
#include "learn/vectors.hpp"
#include "opencv2/xface/gallery_recognizer.hpp"
#include "pooling.hpp"
#include "ranking.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>
#include <cfloat>
#include <map>

namespace cv::xface {

namespace {

bool isCloseCall(double distance)
{
    return distance > face::kStrangerDistance / 2 && distance < 2 * face::kStrangerDistance;
}

Decision builtInDecision(const Design& design, bool learnedByUser)
{
    return Decision(Rule::builtIn(design.ruleName(learnedByUser)));
}

} // namespace

Model::Model(DesignPtr design) : design_(std::move(design)), decision_(builtInDecision(*design_, false))
{
    const Design::Stages stages = design_->untrained();
    extractor_ = stages.extractor;
    scorer_ = stages.scorer;
}

void Model::checkLearned() const
{
    if (!extractor_->isReady() || !scorer_->isReady())
        CV_Error(Error::StsBadArg, "This model has learned nothing. Call train(), learn() or read() first");
}

Model Model::learned(const Photos& photos, Progress progress) const
{
    Model next(design_);
    next.extractor_ = next.extractor_->learned(photos);
    next.scorer_ =
        next.scorer_->learned(next.extractGallery(photos, false, progress.part(0.5)), progress.part(0.5));
    next.decision_ = builtInDecision(*design_, true);
    return next;
}

Model Model::readyFor(const Photos& photos) const
{
    Model next = *this;
    if (extractor_->isReady())
        return next;
    if (const Record* builtIn = design_->builtIn())
    {
        next.extractor_ = extractor_->read(*builtIn);
        next.scorer_ = scorer_->read(*builtIn, {}, {});
    }
    else
    {
        next.extractor_ = extractor_->learned(photos);
    }
    next.decision_ = builtInDecision(*design_, false);
    return next;
}

Gallery Model::extractGallery(const Photos& photos, bool enrolling, Progress progress) const
{
    std::map<int, int> counts;
    std::vector<int> rows;
    rows.reserve(photos.labels.size());
    for (const int label : photos.labels)
        rows.push_back(counts[label]++);
    std::vector<Person> people;
    people.reserve(counts.size());
    for (const auto& [label, count] : counts)
        people.push_back({label, extractor_->allocateSamples(count)});

    Gallery gallery(std::move(people));
    const auto extractPhoto = [&](int i) {
        const Mat sample = gallery.people()[gallery.find(photos.labels[i])].samples.row(rows[i]);
        if (enrolling)
            extractor_->extractForGallery(photos.crop(i), sample);
        else
            extractor_->extract(photos.crop(i), sample);
    };
    forEachIndex(photos.size(), extractPhoto, progress);
    return gallery;
}

Model Model::enrolled(const Photos& photos, Progress progress) const
{
    const Model ready = readyFor(photos);
    const Gallery added = ready.extractGallery(photos, true, progress.part(0.6));
    const Gallery all = gallery_.with(added);
    design_->checkGallery(all);
    return ready.withGallery(Gallery(all.people(), backgroundWithout(added, ready)), progress.part(0.4));
}

Model Model::withGallery(Gallery gallery, Progress progress) const
{
    return solved(std::move(gallery), decision_.rate(), progress);
}

Model Model::solved(Gallery gallery, double rate, Progress progress) const
{
    Model next = *this;
    next.gallery_ = std::move(gallery);
    next.profiles_ = std::make_shared<ProfileCache>();
    next.scorer_ = scorer_->trained(next.gallery_, next.negatives(), progress);
    next.relevance_ = next.measureRelevance();
    const Probes& background = next.gallery_.background();
    if (background.size() > 0 && next.gallery_.empty())
        return next;

    next.decision_ = decision_.uncalibrated();
    if (background.size() > 0)
    {
        const Probes heldOut = background.rows({next.countNegatives(), background.size()});
        std::vector<double> distances;
        for (const Match& match :
             findNearest(next, heldOut.size(), [&](Range rows) { return heldOut.rows(rows); }))
            distances.push_back(match.distance);
        next.decision_ = decision_.calibrated(std::move(distances), rate);
    }
    return next;
}

Model Model::calibrated(const Probes& strangers, double rate) const
{
    Model next = solved(Gallery(gallery_.people(), strangers), rate, {});
    next.decision_.checkCalibration();
    return next;
}

int Model::countNegatives() const
{
    // Without a rule the scale rests on the strangers alone, so none of them may be trained on.
    return decision_.hasRule() && scorer_->takesNegatives() ? gallery_.background().size() / 2 : 0;
}

Mat Model::negatives() const
{
    return countNegatives() == 0 ? Mat() : gallery_.background().samples.rowRange(0, countNegatives());
}

Relevance Model::measureRelevance() const
{
    return {*extractor_, *scorer_, gallery_.background().samples, countNegatives()};
}

Probes Model::describe(int count, const std::function<Mat(int)>& crop) const
{
    Probes probes{extractor_->allocateSamples(count), Mat_<float>(count, 1)};
    const auto describeOne = [&](int i) {
        const Mat face = crop(i);
        probes.sharpness(i) = measureSharpness(face);
        extractor_->extract(face, probes.samples.row(i));
    };
    if (count == 1)
        describeOne(0);
    else
        forEachIndex(count, describeOne);
    return probes;
}

void Model::decode(const Mat& sample, Mat& features, Mat& whitened) const
{
    extractor_->decode(sample, features);
    features.copyTo(whitened);
    scorer_->whiten(whitened);
}

void Model::score(const Probes& probes, const std::function<void(int, const ScoredProbe&)>& use,
                  bool exactly) const
{
    constexpr int kMostInOnePass = 16;
    thread_local auto& features = face::detail::newForThread<std::array<Mat, kMostInOnePass>>();
    thread_local auto& whitened = face::detail::newForThread<std::array<Mat, kMostInOnePass>>();
    for (int first = 0; first < probes.size(); first += kMostInOnePass)
    {
        const Probes pass = probes.rows({first, std::min(first + kMostInOnePass, probes.size())});
        for (int i = 0; i < pass.size(); ++i)
            decode(pass.samples.row(i), features[i], whitened[i]);
        const Mat_<double> scores = scorer_->score(pass.samples, whitened.data(), exactly);
        for (int i = 0; i < pass.size(); ++i)
            if (!pass.isBlank(i))
                use(first + i, {scores.row(i), features[i], whitened[i], pass.sharpness(i)});
    }
}

Evidence Model::evidence(const ScoredProbe& probe, int place) const
{
    if (!decision_.hasRule())
    {
        Evidence facts{};
        facts[kWeightLength] = scorer_->weightLength(place);
        return facts;
    }
    const auto profile = profiles_->get(place, [&] {
        return Profile(*extractor_, *scorer_, gallery_.people()[place].samples, scorer_->weightLength(place));
    });
    Evidence facts = gatherEvidence(probe, place, *profile, countNegatives());
    facts[kLogNegatives] *= relevance_.of(probe, *profile);
    return facts;
}

Mat_<double> Model::measure(const Probes& probes) const
{
    Mat_<double> distances(probes.size(), gallery_.size());
    std::fill_n(distances[0], distances.total(), DBL_MAX);
    score(probes, [&](int index, const ScoredProbe& probe) {
        const auto decide = [&](const ScoredProbe& scored) {
            const int best = placeOfHighest(scored.scores);
            decision_.decide(scored.scores, best, evidence(scored, best), distances[index]);
            return distances(index, best);
        };
        // Estimates move a distance a little, so they must not settle a close call.
        if (isCloseCall(decide(probe)) && scorer_->shortlists())
            decide({scorer_->score(probes.samples.row(index), &probe.whitened, true), probe.features,
                    probe.whitened, probe.sharpness});
    });
    return distances;
}

Mat_<double> Model::measurePooled(const Probes& faces, bool exactly) const
{
    std::vector<PooledFace> pool;
    score(
        faces,
        [&](int index, const ScoredProbe& face) {
            pool.push_back({index, face.scores.clone(), face.sharpness * face.sharpness});
        },
        exactly);
    Mat_<double> distances(1, gallery_.size(), DBL_MAX);
    if (pool.empty())
        return distances;

    // Scores and facts are averaged, and not features, whose mean would come nearer to everybody as it grew.
    keepBetterHalf(pool);
    ScoredProbe probe{meanScores(pool), {}, {}, 0};
    const int best = placeOfHighest(probe.scores);
    const double total = totalWeight(pool);
    Evidence mean{};
    for (const PooledFace& face : pool)
    {
        decode(faces.samples.row(face.index), probe.features, probe.whitened);
        probe.sharpness = faces.sharpness(face.index);
        const Evidence own = evidence(probe, best);
        for (int fact = 0; fact < kFacts; ++fact)
            mean[fact] += face.weight / total * own[fact];
    }
    decision_.decide(probe.scores, best, mean, distances[0]);
    return !exactly && scorer_->shortlists() && isCloseCall(distances(best)) ? measurePooled(faces, true)
                                                                             : distances;
}

double Model::compare(const Mat& first, const Mat& second) const
{
    // The sharper face is enrolled, and the other is its probe.
    std::pair sharpness(measureSharpness(first), measureSharpness(second));
    if (std::min(sharpness.first, sharpness.second) == 0)
        return DBL_MAX;
    const bool swapped =
        sharpness.first != sharpness.second
            ? sharpness.first < sharpness.second
            : std::lexicographical_compare(first.datastart, first.dataend, second.datastart, second.dataend);
    const auto crop = [&](int i) { return swapped == (i == 0) ? second : first; };

    const Model ready = readyFor({{0, 1}, crop});
    const Mat enrolled = extractor_->allocateSamples(1);
    ready.extractor_->extractForGallery(crop(0), enrolled);
    const Probes face = ready.describe(1, [&](int) { return crop(1); });
    ScoredProbe probe{
        Mat_<double>(1, 1, ready.scorer_->compare(enrolled, face.samples)), {}, {}, face.sharpness(0)};
    ready.decode(face.samples, probe.features, probe.whitened);
    const Profile person(*ready.extractor_, *ready.scorer_, enrolled, 1);
    double distance = 0;
    ready.decision_.decide(probe.scores, 0, gatherEvidence(probe, 0, person, 0), &distance);
    return distance;
}

Mat Model::features(const Mat& crop) const
{
    checkLearned();
    return scorer_->project(extractor_->features(crop));
}

Record Model::toRecord() const
{
    Record record;
    design_->write(record);
    extractor_->write(record);
    gallery_.write(record);
    scorer_->write(record);
    decision_.write(record);
    return record;
}

Model Model::fromRecord(const Record& record) const
{
    Model next(design_->read(record));
    next.extractor_ = next.extractor_->read(record);
    next.gallery_ = Gallery::read(record, next.extractor_->sampleDepth(), next.extractor_->sampleLength());
    next.profiles_ = std::make_shared<ProfileCache>();
    if (!next.extractor_->isReady() && !next.gallery_.empty())
        refuseField("people", "holds people, though nothing was learned");
    next.decision_ = Decision::read(record, next.design_->ruleName(true));
    if ((next.decision_.rate() > 0) != (next.gallery_.background().size() > 0))
        refuseField("rate", "does not fit the background");
    next.scorer_ = next.scorer_->read(record, next.gallery_, next.negatives());
    next.relevance_ = next.measureRelevance();
    return next;
}

} // namespace cv::xface
