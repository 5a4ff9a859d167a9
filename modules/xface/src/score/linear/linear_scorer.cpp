// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "linear_scorer.hpp"

#include "common/scratch.hpp"
#include "learn/vectors.hpp"
#include "partition.hpp"
#include "sketch.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

#include <algorithm>
#include <cmath>

namespace cv::xface {
namespace {

/// Beyond this, reading everybody's weights is most of a prediction.
constexpr size_t kMostPeopleScoredExactly = 1000;

/// About so many people are then scored exactly.
constexpr double kShortlistLength = 160;

/// Samples are never written again, so those at one address are the same.
bool areSameRows(const Mat& first, const Mat& second)
{
    return first.rows == second.rows && (first.empty() || first.data == second.data);
}

bool isUpToDate(const Group& group, const Gallery& gallery)
{
    return std::all_of(group.people().begin(), group.people().end(), [&](const Person& person) {
        const int place = gallery.find(person.label);
        return place >= 0 && areSameRows(person.samples, gallery.people()[place].samples);
    });
}

template <typename Groups>
std::vector<Person> peopleOutside(const Groups& groups, const Gallery& gallery)
{
    std::vector<bool> grouped(gallery.size());
    for (const auto& group : groups)
    {
        for (const Person& person : group->people())
        {
            const int place = gallery.find(person.label);
            if (grouped[place])
                refuseField("groups", "holds somebody twice");
            grouped[place] = true;
        }
    }
    std::vector<Person> outside;
    for (int place = 0; place < gallery.size(); ++place)
        if (!grouped[place])
            outside.push_back(gallery.people()[place]);
    return outside;
}

} // namespace

ScorerPtr LinearScorer::learned(const Gallery& trainingSet, Progress progress) const
{
    LinearSettings settings = settings_;
    settings.prior = settings.learnsMetric && settings.space.isCentred()
                         ? Prior::learn(settings.space, trainingSet, progress)
                         : Prior();
    return std::make_shared<LinearScorer>(settings);
}

ScorerPtr LinearScorer::trained(const Gallery& gallery, const Mat& negatives, Progress progress) const
{
    std::vector<GroupPtr> kept;
    if (areSameRows(negatives, negatives_))
        std::copy_if(groups_.begin(), groups_.end(), std::back_inserter(kept),
                     [&](const GroupPtr& group) { return isUpToDate(*group, gallery); });

    // A small group would have few others to learn from, so it joins the smallest.
    const std::vector<Person> loose = peopleOutside(kept, gallery);
    if (!loose.empty() && countPhotosUsed(loose) < mostGroupPhotos(settings_, loose) / 3 && !kept.empty())
        kept.erase(std::min_element(kept.begin(), kept.end(), [](const GroupPtr& a, const GroupPtr& b) {
            return countPhotosUsed(a->people()) < countPhotosUsed(b->people());
        }));
    return completed(std::move(kept), gallery, negatives, progress);
}

ScorerPtr LinearScorer::completed(std::vector<GroupPtr> groups, const Gallery& gallery, const Mat& negatives,
                                  Progress progress) const
{
    std::vector<Person> loose = peopleOutside(groups, gallery);
    const double total = countPhotosUsed(loose);
    const int most = mostGroupPhotos(settings_, loose);
    for (std::vector<Person>& part : partition(settings_.space, std::move(loose), most))
    {
        const Progress share = progress.part(countPhotosUsed(part) / total);
        groups.push_back(std::make_shared<Group>(settings_, std::move(part), negatives, share));
    }

    auto scorer = std::make_shared<LinearScorer>(settings_);
    scorer->negatives_ = negatives;
    scorer->weightLengths_.resize(gallery.size());
    for (const GroupPtr& group : groups)
    {
        for (int i = 0; i < static_cast<int>(group->people().size()); ++i)
        {
            scorer->places_.push_back(gallery.find(group->people()[i].label));
            scorer->weightLengths_[scorer->places_.back()] = group->weightLength(i);
        }
    }
    scorer->groups_ = std::move(groups);
    return scorer;
}

bool LinearScorer::shortlists() const
{
    // Without a prior, most of every sketch would show what all faces have in common.
    return places_.size() > kMostPeopleScoredExactly && !settings_.prior.empty();
}

Mat_<double> LinearScorer::score(const Mat& samples, const Mat* whitened, bool exactly) const
{
    thread_local auto& memory = face::detail::newForThread<Scratch<std::uint8_t>>();
    const FeatureSpace& space = settings_.space;
    EncodedProbes probes{Mat(samples.rows, space.length(), CV_8U,
                             memory.get(static_cast<size_t>(samples.rows) * space.length()))};
    if (shortlists() && !exactly)
    {
        probes.sketches.create(samples.rows, sketchLength(space.length()), CV_8U);
        probes.listedShare = kShortlistLength / static_cast<double>(places_.size());
    }
    for (int probe = 0; probe < samples.rows; ++probe)
    {
        space.toValues(samples.ptr(probe), probes.values.ptr(probe));
        probes.inverseLengths.push_back(inverseLength(whitened[probe]));
        if (!probes.sketches.empty())
            makeSketch(whitened[probe], probes.sketches.row(probe));
    }

    Mat_<double> scores(samples.rows, static_cast<int>(places_.size()));
    const int* places = places_.data();
    for (const GroupPtr& group : groups_)
    {
        const Mat own = group->score(probes);
        for (int probe = 0; probe < samples.rows; ++probe)
            for (int i = 0; i < static_cast<int>(group->people().size()); ++i)
                scores(probe, places[i]) = own.at<double>(probe, i);
        places += group->people().size();
    }
    return scores;
}

double LinearScorer::compare(const Mat& enrolled, const Mat& probe) const
{
    Mat first;
    Mat second;
    settings_.space.decode(enrolled.ptr(), first);
    settings_.space.decode(probe.ptr(), second);
    whiten(first);
    whiten(second);
    return dot(first, second) * inverseLength(first) * inverseLength(second);
}

void LinearScorer::write(Record& record) const
{
    settings_.prior.write(record);
    std::vector<Record> groups(groups_.size());
    std::transform(groups_.begin(), groups_.end(), groups.begin(),
                   [](const GroupPtr& group) { return group->toRecord(); });
    record.putRecords("groups", std::move(groups));
}

ScorerPtr LinearScorer::read(const Record& record, const Gallery& gallery, const Mat& negatives) const
{
    LinearSettings settings = settings_;
    settings.prior = Prior::read(settings.space, record);
    std::vector<GroupPtr> groups;
    for (const Record& group : record.getRecords("groups"))
        groups.push_back(std::make_shared<Group>(settings, group, gallery));
    return LinearScorer(settings).completed(std::move(groups), gallery, negatives, {});
}

} // namespace cv::xface
