// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "group.hpp"

#include "../parallel.hpp"
#include "../scratch.hpp"
#include "ridge.hpp"
#include "svm.hpp"
#include "training_set.hpp"

#include <climits>

namespace cv::xface {
namespace {

/// One person has no rest for an SVM to stand against.
face::NetworkClassifier kindFor(const Classifier& classifier, const std::vector<Member>& members)
{
    return classifier.kind == face::CLASSIFIER_SVM && members.size() == 1 ? face::CLASSIFIER_RIDGE
                                                                          : classifier.kind;
}

std::optional<RidgeScale> scaleOf(const Classifier& classifier, const std::vector<Member>& members,
                                  const Templates& templates)
{
    if (kindFor(classifier, members) != face::CLASSIFIER_RIDGE)
        return std::nullopt;

    const std::vector<double> worths = photoWorths(members);
    std::vector<RidgeScale::Person> people(members.size());
    for (size_t i = 0; i < members.size(); ++i)
        people[i] = {worths[i], templates.length(static_cast<int>(i))};
    return RidgeScale(people, classifier.learnsMetric);
}

/// The cosine to each photo.
Templates photoTemplates(const FeatureSpace& space, const std::vector<Member>& members, Progress progress)
{
    std::vector<const std::uint8_t*> packed;
    for (const Member& member : members)
        for (int i = 0; i < member.photos.rows; ++i)
            packed.push_back(member.photos.ptr(i));
    Templates templates(space, Metric(space), static_cast<int>(packed.size()));
    const auto setPhoto = [&](int i) {
        std::vector<std::uint8_t> values(space.length());
        space.unpackValues(packed[i], values.data());
        Mat features;
        space.toFloats(values.data(), features);
        templates.set(i, features, 1 / space.lengthOf(values.data()), 0);
    };
    forEachIndex(templates.count(), setPhoto, progress);
    return templates;
}

Templates train(const Classifier& classifier, const std::vector<Member>& members, Progress progress)
{
    if (classifier.kind == face::CLASSIFIER_NEAREST)
        return photoTemplates(classifier.space, members, progress);
    const TrainingSet photos(classifier, members);
    Mat gram = photos.gram(progress.part(0.5));
    const bool isSvm = kindFor(classifier, members) == face::CLASSIFIER_SVM;
    const DualSolution solution =
        isSvm ? solveSvm(gram, photos.people(), progress.part(0.3))
              : solveRidge(gram, photos.people(), photoWorths(members), progress.part(0.3));
    gram.release();
    Templates templates = photos.toTemplates(solution);
    progress.advance(0.2);
    return templates;
}

/// Replaces a face's cosine to each photo by its distance to each member's nearest one.
void keepNearest(const std::vector<Member>& members, double galleryPhotos, double* scores)
{
    const double* cosines = scores;
    for (const Member& member : members)
    {
        *scores++ = distanceOfCosine(*std::max_element(cosines, cosines + member.photos.rows), galleryPhotos);
        cosines += member.photos.rows;
    }
}

std::vector<Member> getMembers(const FeatureSpace& space, const Record& record)
{
    std::vector<Member> members;
    for (const Record& person : record.getRecords("people"))
    {
        const int label = person.getInt("label", INT_MIN, INT_MAX);
        if (!members.empty() && label <= members.back().label)
            refuseField("label", "is out of order");
        members.push_back({label, person.getMat("photos", CV_8U, Record::kAnySize, space.packedLength())});
        if (members.back().photos.empty())
            refuseField("photos", "holds no photo");
    }
    if (members.empty() || countPhotosUsed(members) > Group::kMostPhotosUsed)
        refuseField("people", "holds nobody or too many photos for one group");
    return members;
}

} // namespace

Group::Group(const Classifier& classifier, std::vector<Member> members, Progress progress)
    : members_(std::move(members)), kind_(kindFor(classifier, members_)),
      templates_(train(classifier, members_, progress)),
      ridgeScale_(scaleOf(classifier, members_, templates_))
{
}

Group::Group(const Classifier& classifier, const Record& record)
    : members_(getMembers(classifier.space, record)), kind_(kindFor(classifier, members_)),
      templates_(kind_ == face::CLASSIFIER_NEAREST
                     ? photoTemplates(classifier.space, members_, {})
                     : Templates::fromRecord(classifier.space, static_cast<int>(members_.size()), record)),
      ridgeScale_(scaleOf(classifier, members_, templates_))
{
}

Record Group::toRecord() const
{
    std::vector<Record> people(members_.size());
    for (size_t i = 0; i < members_.size(); ++i)
    {
        people[i].putInt("label", members_[i].label);
        people[i].putMat("photos", members_[i].photos);
    }
    Record record;
    record.putRecords("people", std::move(people));
    if (kind_ != face::CLASSIFIER_NEAREST)
        templates_.putFields(record);
    return record;
}

Mat Group::measure(const Probes& probes, int galleryPeople) const
{
    thread_local Scratch<double> memory;
    const int count = probes.values.rows;
    Mat scores(count, templates_.count(), CV_64F,
               memory.get(static_cast<size_t>(count) * templates_.count()));
    templates_.score(probes, scores);
    for (int probe = 0; probe < count; ++probe)
    {
        auto* row = scores.ptr<double>(probe);
        if (ridgeScale_)
            ridgeScale_->toDistances(row, galleryPeople);
        else if (kind_ == face::CLASSIFIER_SVM)
            std::transform(row, row + scores.cols, row, distanceOfDecision);
        else
            keepNearest(
                members_,
                static_cast<double>(scores.cols) * galleryPeople / static_cast<double>(members_.size()), row);
    }
    return scores;
}

} // namespace cv::xface
