// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "opencv2/xface/gallery_recognizer.hpp"

#include "input/input.hpp"
#include "pipeline/background.hpp"
#include "pipeline/ranking.hpp"
#include "recognizer_state.hpp"
#include "storage/envelope.hpp"
#include "storage/model_file.hpp"
#include "storage/model_node.hpp"
#include "training_monitor.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <utility>

namespace cv::face {

using xface::Match;
using xface::Model;
using xface::Person;
using xface::Probes;
using xface::Progress;
using xface::RecognizerState;

namespace {

using Lock = std::lock_guard<std::mutex>;

using ModelPtr = std::shared_ptr<const Model>;

void checkGallerySize(int64 photos)
{
    if (photos > kMaxPhotos)
        CV_Error(Error::StsOutOfRange, format("A model takes up to %d photos, and this one would have %lld",
                                              kMaxPhotos, static_cast<long long>(photos)));
}

xface::Photos toNewPhotos(InputArrayOfArrays src, InputArray labels, const Model& model)
{
    std::vector<Mat> images = xface::toImages(src);
    checkGallerySize(model.gallery().countPhotos() + static_cast<int64>(images.size()));
    return xface::toPhotos(std::move(images), labels, model.extractor().cropFormat());
}

Mat toCrop(const Model& model, InputArray face, const char* noun = "The face")
{
    return xface::toCrop(face, model.extractor().cropFormat(), noun);
}

/// Gives the crop of each image from the first-th on.
auto cropsOf(const Model& model, const std::vector<Mat>& images, int first = 0)
{
    return [&, first](int i) {
        return xface::toCrop(images[first + i], model.extractor().cropFormat(), {"Image", first + i});
    };
}

int placeOf(const Model& model, int label)
{
    const int place = model.gallery().find(label);
    if (place < 0)
        CV_Error(Error::StsBadArg, format("Nobody is enrolled with the label %d", label));
    return place;
}

ModelPtr withPeople(ModelPtr model)
{
    if (model->gallery().empty())
        CV_Error(Error::StsBadArg,
                 "Nobody is enrolled in this model. Call train(), update() or read() first");
    return model;
}

/// One row with the face's distance to each person.
Mat_<double> measure(const Model& model, InputArray face)
{
    return model.measure(model.describe(1, [&](int) { return toCrop(model, face); }));
}

std::vector<Match> findNearest(const Model& model, InputArrayOfArrays src)
{
    const std::vector<Mat> images = xface::toImages(src);
    return xface::findNearest(model, static_cast<int>(images.size()), [&](Range range) {
        return model.describe(range.size(), cropsOf(model, images, range.start));
    });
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

    ModelPtr model()
    {
        return withState([](const RecognizerState& now) { return now.model; });
    }

    void setModel(Model model)
    {
        ModelPtr next = std::make_shared<Model>(std::move(model));
        withState([&](RecognizerState& now) { std::swap(now.model, next); });
    }

    /// Replaces the model with what a long job makes of it, unless the job fails or is cancelled.
    void retrain(const std::function<Model(const Model&, Progress)>& job)
    {
        const Lock lock = lockForChange();
        std::optional<Model> next;
        monitor.run([&](Progress progress) { next = job(*model(), progress); });
        setModel(std::move(*next));
    }

    xface::Record toRecord()
    {
        return withState([](const RecognizerState& now) { return now; }).toRecord();
    }

    void restore(const xface::Record& record)
    {
        const Lock lock = lockForChange();
        RecognizerState next = RecognizerState::fromRecord(record, *model());
        withState([&](RecognizerState& now) { std::swap(now, next); });
    }
};

GalleryRecognizer::GalleryRecognizer(const String& algorithm, const xface::DesignPtr& design)
    : impl(std::make_unique<Impl>())
{
    impl->algorithm = algorithm;
    impl->setModel(Model(design));
}

GalleryRecognizer::~GalleryRecognizer() = default;

ModelPtr GalleryRecognizer::model() const
{
    return impl->model();
}

void GalleryRecognizer::train(InputArrayOfArrays src, InputArray labels)
{
    impl->retrain([&](const Model& old, Progress progress) {
        const Model blank(old.design());
        return blank.enrolled(toNewPhotos(src, labels, blank), progress);
    });
}

void GalleryRecognizer::update(InputArrayOfArrays src, InputArray labels)
{
    if (src.empty())
        return;
    impl->retrain([&](const Model& old, Progress progress) {
        return old.enrolled(toNewPhotos(src, labels, old), progress);
    });
}

void GalleryRecognizer::learn(InputArrayOfArrays src, InputArray labels)
{
    std::vector<int> eachTheirOwn(xface::toImages(src).size());
    std::iota(eachTheirOwn.begin(), eachTheirOwn.end(), 0);
    impl->retrain([&](const Model& old, Progress progress) {
        const Model blank(old.design());
        return blank.learned(toNewPhotos(src, labels.empty() ? _InputArray(eachTheirOwn) : labels, blank),
                             progress);
    });
}

void GalleryRecognizer::remove(int label)
{
    const Lock lock = impl->lockForChange();
    const ModelPtr old = model();
    placeOf(*old, label);
    const auto next = std::make_shared<Model>(old->withGallery(old->gallery().without(label)));
    impl->withState([&](RecognizerState& now) {
        now.model = next;
        now.labelInfo.erase(label);
    });
}

void GalleryRecognizer::calibrate(InputArrayOfArrays strangers, double rate)
{
    const Lock lock = impl->lockForChange();
    const ModelPtr old = withPeople(model());
    const std::vector<Mat> images = xface::toImages(strangers);
    const Probes background =
        makeBackground(*old, static_cast<int>(images.size()), cropsOf(*old, images), rate);
    impl->setModel(old->calibrated(background, rate));
}

int GalleryRecognizer::getBackgroundSize() const
{
    return model()->gallery().background().size();
}

void GalleryRecognizer::clearBackground()
{
    const Lock lock = impl->lockForChange();
    const ModelPtr old = model();
    impl->setModel(old->withGallery(xface::Gallery(old->gallery().people())));
}

bool GalleryRecognizer::hasScale() const
{
    return model()->decision().hasScale();
}

void GalleryRecognizer::clear()
{
    const Lock lock = impl->lockForChange();
    const auto blank = std::make_shared<Model>(model()->design());
    impl->withState([&](RecognizerState& now) { now = RecognizerState{blank, now.threshold}; });
}

Ptr<GalleryRecognizer> GalleryRecognizer::cloneEmpty() const
{
    return Ptr<GalleryRecognizer>(new GalleryRecognizer(impl->algorithm, model()->design()));
}

bool GalleryRecognizer::empty() const
{
    return model()->gallery().empty();
}

void GalleryRecognizer::getPeople(std::vector<int>& labels, std::vector<int>& photoCounts) const
{
    const ModelPtr current = model();
    labels.clear();
    photoCounts.clear();
    for (const Person& person : current->gallery().people())
    {
        labels.push_back(person.label);
        photoCounts.push_back(person.samples.rows);
    }
}

void GalleryRecognizer::predict(InputArray src, Ptr<PredictCollector> collector) const
{
    if (!collector)
        CV_Error(Error::StsNullPtr, "The collector is null");
    const ModelPtr current = withPeople(model());
    const Mat_<double> distances = measure(*current, src);
    const double* distance = distances[0];
    collector->init(distances.cols);
    for (const Person& person : current->gallery().people())
        if (!collector->collect(person.label, *distance++))
            return;
}

void GalleryRecognizer::predictTop(InputArray src, int count, std::vector<int>& labels,
                                   std::vector<double>& distances) const
{
    const ModelPtr current = withPeople(model());
    split(rankPeople(current->gallery(), measure(*current, src), count), labels, distances);
}

void GalleryRecognizer::predictBatch(InputArrayOfArrays src, std::vector<int>& labels,
                                     std::vector<double>& distances) const
{
    const auto [current, threshold] =
        impl->withState([](const RecognizerState& now) { return std::make_pair(now.model, now.threshold); });
    std::vector<Match> matches = findNearest(*withPeople(current), src);
    for (Match& match : matches)
        if (match.distance >= threshold)
            match = {-1, DBL_MAX};
    split(matches, labels, distances);
}

void GalleryRecognizer::predictNearest(InputArrayOfArrays src, std::vector<int>& labels,
                                       std::vector<double>& distances) const
{
    split(findNearest(*withPeople(model()), src), labels, distances);
}

void GalleryRecognizer::predictPooled(InputArrayOfArrays src, int count, std::vector<int>& labels,
                                      std::vector<double>& distances) const
{
    const ModelPtr current = withPeople(model());
    const std::vector<Mat> images = xface::toImages(src);
    if (images.empty())
        CV_Error(Error::StsBadArg, "No faces were given to pool");
    const Probes faces = current->describe(static_cast<int>(images.size()), cropsOf(*current, images));
    split(rankPeople(current->gallery(), current->measurePooled(faces), count), labels, distances);
}

double GalleryRecognizer::verify(InputArray src, int label) const
{
    const ModelPtr current = model();
    const int place = placeOf(*current, label);
    return measure(*current, src)(place);
}

double GalleryRecognizer::compare(InputArray first, InputArray second) const
{
    const ModelPtr current = model();
    const Mat firstCrop = toCrop(*current, first, "The first face");
    return current->compare(firstCrop, toCrop(*current, second, "The second face"));
}

void GalleryRecognizer::getFeatures(InputArray src, OutputArray features) const
{
    const ModelPtr current = model();
    current->features(toCrop(*current, src)).copyTo(features);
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
