// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "group.hpp"

#include "common/parallel.hpp"
#include "common/scratch.hpp"
#include "learn/vectors.hpp"
#include "ridge.hpp"
#include "score/svm.hpp"
#include "training_set.hpp"

#include <opencv2/xface/detail/thread_memory.hpp>

namespace cv::xface {
namespace {

/// The cosine to each photo.
Templates photoTemplates(const LinearSettings& settings, const std::vector<Person>& people, Progress progress)
{
    std::vector<const std::uint8_t*> samples;
    for (const Person& person : people)
        for (int i = 0; i < person.samples.rows; ++i)
            samples.push_back(person.samples.ptr(i));
    Templates templates(settings.space, static_cast<int>(samples.size()));
    const auto setPhoto = [&](int i) {
        thread_local auto& features = face::detail::newForThread<Mat>();
        settings.space.decode(samples[i], features);
        settings.prior.apply(features);
        const float gain = inverseLength(features);
        settings.prior.applyTransposed(features);
        templates.set(i, features, gain, 0, 1);
    };
    forEachIndex(templates.count(), setPhoto, progress);
    return templates;
}

Templates solveTemplates(const LinearSettings& settings, const std::vector<Person>& people,
                         const Mat& negatives, Progress progress)
{
    const TrainingSet photos(settings, people, negatives);
    Mat gram = photos.gram(progress.part(0.5));
    // One person has no rest for an SVM to stand against.
    const DualSolution solution = settings.classifier == face::CLASSIFIER_SVM && people.size() > 1
                                      ? solveSvm(gram, photos.people(), progress.part(0.3))
                                      : solveRidge(gram, photos.people(), progress.part(0.3));
    gram.release();
    Templates templates = photos.toTemplates(solution);
    progress.advance(0.2);
    return templates;
}

std::vector<Person> findPeople(const Record& record, const Gallery& gallery)
{
    std::vector<Person> people;
    const Mat labels = record.getMat("labels", CV_32S, Record::kAnySize, 1);
    for (int i = 0; i < labels.rows; ++i)
    {
        const int place = gallery.find(labels.at<int>(i));
        if (place < 0 || (i > 0 && labels.at<int>(i) <= people.back().label))
            refuseField("labels", "is out of order, or names somebody who is not enrolled");
        people.push_back(gallery.people()[place]);
    }
    if (people.empty() || countPhotosUsed(people) > kMostGroupPhotos)
        refuseField("labels", "holds nobody or too many photos for one group");
    return people;
}

} // namespace

Group::Group(const LinearSettings& settings, std::vector<Person> people, const Mat& negatives,
             Progress progress)
    : people_(std::move(people)), byPhoto_(settings.classifier == face::CLASSIFIER_NEAREST),
      templates_(byPhoto_ ? photoTemplates(settings, people_, progress)
                          : solveTemplates(settings, people_, negatives, progress))
{
}

Group::Group(const LinearSettings& settings, const Record& record, const Gallery& gallery)
    : people_(findPeople(record, gallery)), byPhoto_(settings.classifier == face::CLASSIFIER_NEAREST),
      templates_(byPhoto_ ? photoTemplates(settings, people_, {})
                          : Templates::read(settings.space, static_cast<int>(people_.size()), record))
{
}

Record Group::toRecord() const
{
    Mat_<int> labels;
    for (const Person& person : people_)
        labels.push_back(person.label);
    Record record;
    record.putMat("labels", labels);
    if (!byPhoto_)
        templates_.write(record);
    return record;
}

Mat Group::score(const EncodedProbes& probes) const
{
    thread_local auto& memory = face::detail::newForThread<Scratch<double>>();
    Mat scores(probes.values.rows, templates_.count(), CV_64F,
               memory.get(static_cast<size_t>(probes.values.rows) * templates_.count()));
    templates_.score(probes, scores);
    for (int probe = 0; byPhoto_ && probe < probes.values.rows; ++probe)
    {
        auto* nearest = scores.ptr<double>(probe);
        const double* cosines = nearest;
        for (const Person& person : people_)
        {
            *nearest++ = *std::max_element(cosines, cosines + person.samples.rows);
            cosines += person.samples.rows;
        }
    }
    return scores;
}

} // namespace cv::xface
