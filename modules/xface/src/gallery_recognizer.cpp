// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "opencv2/xface/gallery_recognizer.hpp"

#include "input.hpp"
#include "recognizer_state.hpp"
#include "storage/envelope.hpp"
#include "storage/model_file.hpp"
#include "storage/model_node.hpp"
#include "training_monitor.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

namespace cv::face {

using xface::Match;
using xface::Matcher;
using xface::Person;
using xface::Progress;
using xface::RecognizerState;

namespace {

using Lock = std::lock_guard<std::mutex>;

/// Galleries of up to this many people are measured without an allocation.
using Distances = AutoBuffer<double, 1024>;

void checkGallerySize(int64 photos)
{
    if (photos > kMaxPhotos)
        CV_Error(Error::StsOutOfRange, format("A model takes up to %d photos, and this one would have %lld",
                                              kMaxPhotos, static_cast<long long>(photos)));
}

xface::Photos toNewPhotos(InputArrayOfArrays src, InputArray labels, const xface::Model& model)
{
    std::vector<Mat> images = xface::toImages(src);
    checkGallerySize(xface::countPhotos(model.people()) + static_cast<int64>(images.size()));
    return xface::toPhotos(std::move(images), labels, model.workingSize());
}

void split(const std::vector<Match>& matches, std::vector<int>& labels, std::vector<double>& distances)
{
    labels.resize(matches.size());
    distances.resize(matches.size());
    for (size_t index = 0; index < matches.size(); ++index)
    {
        labels[index] = matches[index].label;
        distances[index] = matches[index].distance;
    }
}

template <typename Key>
void assignOrErase(std::map<Key, std::string>& texts, const Key& key, const std::string& text)
{
    if (text.empty())
        texts.erase(key);
    else
        texts[key] = text;
}

template <typename Key>
std::string findOrEmpty(const std::map<Key, std::string>& texts, const Key& key)
{
    const auto found = texts.find(key);
    return found == texts.end() ? std::string() : found->second;
}

} // namespace

struct GalleryRecognizer::Impl
{
    String algorithm;
    xface::TrainingMonitor monitor;

    /// Held for the whole of a change of model, so that changes take turns.
    std::mutex changeMutex;

    /// Held only for a moment, to look at the state or to alter it.
    std::mutex stateMutex;
    RecognizerState state;

    template <typename Function>
    auto withState(const Function& function)
    {
        const Lock lock(stateMutex);
        return function(state);
    }

    /// Waits for the turn to change the model.
    Lock lockForChange()
    {
        if (monitor.isInCallback())
            CV_Error(Error::StsError, "A progress callback must not change the model that is being trained");
        return Lock(changeMutex);
    }

    Matcher matcher()
    {
        return withState([](const RecognizerState& now) { return now.matcher; });
    }

    void setMatcher(Matcher next)
    {
        withState([&](RecognizerState& now) { std::swap(now.matcher, next); });
    }

    /// Replaces the matcher with what a long job makes of it, unless the job fails or is cancelled.
    void retrain(const std::function<Matcher(const Matcher&, Progress)>& job)
    {
        const Lock lock = lockForChange();
        Matcher next;
        monitor.run([&](Progress progress) { next = job(matcher(), progress); });
        setMatcher(std::move(next));
    }

    xface::Record toRecord()
    {
        return withState([](const RecognizerState& now) { return now; }).toRecord();
    }

    void restore(const xface::Record& record)
    {
        const Lock lock = lockForChange();
        RecognizerState next = RecognizerState::fromRecord(record, *matcher().model);
        withState([&](RecognizerState& now) { std::swap(now, next); });
    }
};

GalleryRecognizer::GalleryRecognizer(const String& algorithm, const xface::ModelPtr& untrained)
    : impl(std::make_unique<Impl>())
{
    impl->algorithm = algorithm;
    impl->state.matcher.model = untrained;
}

GalleryRecognizer::~GalleryRecognizer() = default;

xface::ModelPtr GalleryRecognizer::model() const
{
    return impl->matcher().model;
}

void GalleryRecognizer::train(InputArrayOfArrays src, InputArray labels)
{
    impl->retrain([&](const Matcher& old, Progress progress) {
        const xface::ModelPtr blank = old.model->cleared();
        return Matcher{blank->enrolled(toNewPhotos(src, labels, *blank), progress)};
    });
}

void GalleryRecognizer::update(InputArrayOfArrays src, InputArray labels)
{
    if (src.empty())
        return;
    impl->retrain([&](const Matcher& old, Progress progress) {
        return Matcher{old.model->enrolled(toNewPhotos(src, labels, *old.model), progress), old.scale};
    });
}

void GalleryRecognizer::learn(InputArrayOfArrays src, InputArray labels)
{
    impl->retrain([&](const Matcher& old, Progress progress) {
        const xface::ModelPtr blank = old.model->cleared();
        return Matcher{blank->learned(toNewPhotos(src, labels, *blank), progress)};
    });
}

void GalleryRecognizer::remove(int label)
{
    const Lock lock = impl->lockForChange();
    const Matcher old = impl->matcher();
    old.indexOf(label);
    const xface::ModelPtr next = old.model->without(label);
    impl->withState([&](RecognizerState& now) {
        now.matcher.model = next;
        now.labelInfo.erase(label);
    });
}

void GalleryRecognizer::calibrate(InputArrayOfArrays strangers, double rate)
{
    const Lock lock = impl->lockForChange();
    impl->setMatcher(impl->matcher().calibrated(xface::toImages(strangers), rate));
}

void GalleryRecognizer::clear()
{
    const Lock lock = impl->lockForChange();
    const Matcher blank{model()->cleared()};
    impl->withState([&](RecognizerState& now) { now = RecognizerState{blank, now.threshold}; });
}

bool GalleryRecognizer::empty() const
{
    return model()->people().empty();
}

void GalleryRecognizer::getPeople(std::vector<int>& labels, std::vector<int>& photoCounts) const
{
    const xface::ModelPtr current = model();
    labels.clear();
    photoCounts.clear();
    for (const Person& person : current->people())
    {
        labels.push_back(person.label);
        photoCounts.push_back(person.photos);
    }
}

void GalleryRecognizer::predict(InputArray src, Ptr<PredictCollector> collector) const
{
    if (!collector)
        CV_Error(Error::StsNullPtr, "The collector is null");
    const Matcher matcher = impl->matcher();
    const std::vector<Person>& people = matcher.gallery();
    Distances distances(people.size());
    matcher.measure(src, distances.data());

    collector->init(people.size());
    for (size_t index = 0; index < people.size(); ++index)
        if (!collector->collect(people[index].label, distances[index]))
            return;
}

void GalleryRecognizer::predictTop(InputArray src, int count, std::vector<int>& labels,
                                   std::vector<double>& distances) const
{
    split(impl->matcher().top(src, count), labels, distances);
}

void GalleryRecognizer::predictBatch(InputArrayOfArrays src, std::vector<int>& labels,
                                     std::vector<double>& distances) const
{
    const auto [matcher, threshold] = impl->withState(
        [](const RecognizerState& now) { return std::make_pair(now.matcher, now.threshold); });
    std::vector<Match> matches = matcher.nearest(xface::toImages(src));
    for (Match& match : matches)
        if (match.distance >= threshold)
            match = {-1, DBL_MAX};
    split(matches, labels, distances);
}

void GalleryRecognizer::predictPooled(InputArrayOfArrays src, int count, std::vector<int>& labels,
                                      std::vector<double>& distances) const
{
    const Matcher matcher = impl->matcher();
    std::map<int, std::pair<double, int>> sums;
    for (const Mat& face : xface::toImages(src))
    {
        for (const Match& match : matcher.top(face, INT_MAX))
        {
            auto& [sum, faces] = sums[match.label];
            sum += match.distance < DBL_MAX ? match.distance : 0;
            faces += match.distance < DBL_MAX ? 1 : 0;
        }
    }
    std::vector<Match> matches;
    for (const auto& [label, sum] : sums)
        matches.push_back({label, sum.second > 0 ? sum.first / sum.second : DBL_MAX});
    std::stable_sort(matches.begin(), matches.end(),
                     [](Match a, Match b) { return a.distance < b.distance; });
    matches.resize(std::min<size_t>(matches.size(), count));
    split(matches, labels, distances);
}

int GalleryRecognizer::getBackgroundSize() const
{
    return 0;
}

void GalleryRecognizer::clearBackground()
{
    const Lock lock = impl->lockForChange();
    impl->setMatcher({model()});
}

bool GalleryRecognizer::hasScale() const
{
    return impl->matcher().scale != 1 || impl->algorithm == "DCI" ||
           impl->algorithm.find("Net") != String::npos;
}

double GalleryRecognizer::verify(InputArray src, int label) const
{
    const Matcher matcher = impl->matcher();
    const size_t index = matcher.indexOf(label);
    Distances distances(matcher.gallery().size());
    matcher.measure(src, distances.data());
    return distances[index];
}

double GalleryRecognizer::compare(InputArray first, InputArray second) const
{
    return impl->matcher().compare(first, second);
}

void GalleryRecognizer::getFeatures(InputArray src, OutputArray features) const
{
    const xface::ModelPtr current = model();
    current->checkLearned();
    current->features(xface::toCrop(src, current->workingSize())).copyTo(features);
}

void GalleryRecognizer::setProgressCallback(const std::function<bool(double)>& callback)
{
    impl->monitor.setCallback(callback);
}

double GalleryRecognizer::getProgress() const
{
    return impl->monitor.done();
}

void GalleryRecognizer::cancel()
{
    impl->monitor.cancel();
}

void GalleryRecognizer::setMetadata(const String& key, const String& value)
{
    impl->withState([&](RecognizerState& now) { assignOrErase(now.metadata, key, value); });
}

String GalleryRecognizer::getMetadata(const String& key) const
{
    return impl->withState([&](const RecognizerState& now) { return findOrEmpty(now.metadata, key); });
}

double GalleryRecognizer::getThreshold() const
{
    return impl->withState([](const RecognizerState& now) { return now.threshold; });
}

void GalleryRecognizer::setThreshold(double threshold)
{
    if (std::isnan(threshold))
        CV_Error(Error::StsBadArg, "The threshold is NaN");
    // An infinite threshold would admit a blank image.
    impl->withState([&](RecognizerState& now) { now.threshold = std::clamp(threshold, -DBL_MAX, DBL_MAX); });
}

void GalleryRecognizer::setLabelInfo(int label, const String& strInfo)
{
    impl->withState([&](RecognizerState& now) { assignOrErase(now.labelInfo, label, strInfo); });
}

String GalleryRecognizer::getLabelInfo(int label) const
{
    return impl->withState([&](const RecognizerState& now) { return findOrEmpty(now.labelInfo, label); });
}

std::vector<int> GalleryRecognizer::getLabelsByString(const String& str) const
{
    return impl->withState([&](const RecognizerState& now) {
        std::vector<int> labels;
        for (const auto& [label, text] : now.labelInfo)
            if (text.find(str) != String::npos)
                labels.push_back(label);
        return labels;
    });
}

void GalleryRecognizer::write(const String& filename) const
{
    xface::writeModelFile(filename, impl->algorithm, impl->toRecord());
}

void GalleryRecognizer::savePrivate(const String& filename, bool replace) const
{
    xface::writeModelFile(filename, impl->algorithm, impl->toRecord(),
                          replace ? detail::SaveMode::kPrivate : detail::SaveMode::kPrivateNew);
}

void GalleryRecognizer::write(FileStorage& fs) const
{
    xface::writeModelNode(fs, impl->algorithm, impl->toRecord());
}

void GalleryRecognizer::save(const String& filename) const
{
    write(filename);
}

void GalleryRecognizer::read(const String& filename)
{
    impl->restore(xface::readModelFile(filename, impl->algorithm));
}

void GalleryRecognizer::read(const FileNode& fn)
{
    impl->restore(xface::readModelNode(fn, impl->algorithm));
}

String GalleryRecognizer::getDefaultName() const
{
    return xface::topNodeName(impl->algorithm);
}

String GalleryRecognizer::getAlgorithm() const
{
    return impl->algorithm;
}

} // namespace cv::face
