// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Whole recognizers on synthetic 92x112 faces, five photos a person.

#include "cases.hpp"

#include <benchmark/benchmark.h>
#include <opencv2/xface.hpp>
#include <xfacekit/contenders.hpp>
#include <xfacekit/synthetic.hpp>

#include <cstdlib>
#include <filesystem>

namespace perf {
namespace {

using cv::face::GalleryRecognizer;
using xfacekit::Contender;
using xfacekit::FaceSet;

constexpr int kPhotosEach = 5;
constexpr int kProbes = 256;

struct Faces
{
    FaceSet gallery;
    FaceSet probes;
};

/// Only the latest size is kept, as the cases run size by size.
const Faces& facesOf(int photos)
{
    static Faces faces;
    if (faces.gallery.size() != photos)
    {
        faces = {};
        const int people = photos / kPhotosEach;
        faces.gallery = xfacekit::syntheticFaces(people, kPhotosEach);
        for (int i = 0; i < kProbes; ++i)
        {
            const int person = i * people / kProbes;
            faces.probes.add(xfacekit::syntheticFace(person, kPhotosEach + i), person, "");
        }
    }
    return faces;
}

/// One contender at one size. Its cases share a trained model, until another subject needs the memory.
struct Subject
{
    Contender contender;
    int photos;

    cv::face::FaceRecognizer& model(bool mustBeTrained = true) const
    {
        static std::pair<std::string, int> owner;
        static cv::Ptr<cv::face::FaceRecognizer> shared;
        if (owner != std::pair(contender.name, photos))
        {
            owner = {contender.name, photos};
            shared = contender.create();
        }
        if (mustBeTrained && shared->empty())
            shared->train(facesOf(photos).gallery.images, facesOf(photos).gallery.labels);
        return *shared;
    }

    GalleryRecognizer& gallery() const { return dynamic_cast<GalleryRecognizer&>(model()); }
};

class TemporaryFile
{
public:
    explicit TemporaryFile(const std::string& ending) : path_(cv::tempfile(ending.c_str())) {}
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { std::remove(path_.c_str()); }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

void train(benchmark::State& state, const Subject& subject)
{
    const FaceSet& gallery = facesOf(subject.photos).gallery;
    cv::face::FaceRecognizer& model = subject.model(false);
    while (state.KeepRunning())
        model.train(gallery.images, gallery.labels);
}

void learn(benchmark::State& state, const Subject& subject)
{
    const FaceSet& gallery = facesOf(subject.photos).gallery;
    const auto model = subject.contender.create().dynamicCast<GalleryRecognizer>();
    while (state.KeepRunning())
        model->learn(gallery.images, gallery.labels);
}

void predict(benchmark::State& state, const Subject& subject)
{
    const cv::face::FaceRecognizer& model = subject.model();
    const FaceSet& probes = facesOf(subject.photos).probes;
    double right = 0;
    for (int i = 0; state.KeepRunning(); i = (i + 1) % kProbes)
        right += model.predict(probes.images[i]) == probes.labels[i] ? 1 : 0;
    state.counters["% right"] = benchmark::Counter(100 * right, benchmark::Counter::kAvgIterations);
}

void predictBatch(benchmark::State& state, const Subject& subject)
{
    const GalleryRecognizer& model = subject.gallery();
    std::vector<int> labels;
    std::vector<double> distances;
    while (state.KeepRunningBatch(kProbes))
        model.predictBatch(facesOf(subject.photos).probes.images, labels, distances);
}

/// Enrols and removes one more person, and times one of the two.
void change(benchmark::State& state, const Subject& subject, bool timesUpdate)
{
    GalleryRecognizer& model = subject.gallery();
    const int label = subject.photos;
    std::vector<cv::Mat> images(kPhotosEach);
    for (int i = 0; i < kPhotosEach; ++i)
        images[i] = xfacekit::syntheticFace(label, i);
    const auto run = [&](bool timed, const auto& step) {
        if (!timed)
            state.PauseTiming();
        step();
        if (!timed)
            state.ResumeTiming();
    };
    while (state.KeepRunning())
    {
        run(timesUpdate, [&] { model.update(images, std::vector<int>(kPhotosEach, label)); });
        run(!timesUpdate, [&] { model.remove(label); });
    }
}

void save(benchmark::State& state, const Subject& subject, const std::string& ending)
{
    const cv::face::FaceRecognizer& model = subject.model();
    const TemporaryFile file(ending);
    while (state.KeepRunning())
        model.write(file.path());
    state.counters["kB a photo"] =
        static_cast<double>(std::filesystem::file_size(file.path())) / 1000 / subject.photos;
}

void load(benchmark::State& state, const Subject& subject, const std::string& ending)
{
    const TemporaryFile file(ending);
    subject.model().write(file.path());
    while (state.KeepRunning())
        subject.contender.create()->read(file.path());
}

template <typename Run, typename... Arguments>
void add(const std::string& operation, int threads, Run run, const Subject& subject,
         const Arguments&... arguments)
{
    const std::string name = operation + "/" + std::to_string(subject.photos) + "/" + subject.contender.name;
    auto* registered = benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        cv::setNumThreads(threads);
        run(state, subject, arguments...);
    });
    if (threads > 1)
        registered->UseRealTime();
}

void addSubject(const Subject& subject, const std::vector<std::string>& endings)
{
    add("train", 1, train, subject);
    add("predict", 1, predict, subject);
    for (const std::string& ending : endings)
    {
        add("save" + ending, 1, save, subject, ending);
        add("load" + ending, 1, load, subject, ending);
    }
    if (!subject.contender.create().dynamicCast<GalleryRecognizer>())
        return;
    add("learn", 1, learn, subject);
    add("batch", 1, predictBatch, subject);
    add("update", 1, change, subject, true);
    add("remove", 1, change, subject, false);
    add("train-2-threads", 2, train, subject);
    add("batch-2-threads", 2, predictBatch, subject);
}

Contender withClassifier(const std::string& name, cv::face::NetworkClassifier classifier)
{
    cv::face::NetworkParams params;
    params.classifier = classifier;
    return {name, [params] { return cv::face::L12D2PCANet::create(params); }};
}

} // namespace

void registerRecognizers()
{
    std::vector<std::string> names = cv::face::getRecognizerNames();
    names.insert(names.begin(), {"LBPH", "Eigen", "Fisher"});
    std::vector<Contender> everyone = xfacekit::contendersNamed(names);
    everyone.push_back(withClassifier("SVM", cv::face::CLASSIFIER_SVM));
    everyone.push_back(withClassifier("nearest", cv::face::CLASSIFIER_NEAREST));
    if (const char* network = std::getenv("XFACE_TEST_NETWORK"))
        everyone.push_back({"DnnRecognizer", [network] { return cv::face::DnnRecognizer::create(network); }});
    const std::vector<std::string> none;
    const std::vector<std::string> yaml{".yml"};
    const std::vector<std::string> everyFormat{".yml", ".xml", ".json", ".yml.gz"};
    for (const int photos : {200, 2000})
        for (const Contender& contender : everyone)
            addSubject({contender, photos}, contender.name == "L12D2PCANet" ? everyFormat : yaml);
    // LBPH's files would take gigabytes here, and Eigen and Fisher hours to train.
    for (const int photos : {5000, 50000})
        for (const Contender& contender :
             xfacekit::contendersNamed({"LBPH", "L12D2PCANet", "L1PCANet", "DCI"}))
            addSubject({contender, photos}, contender.name == "LBPH" ? none : yaml);
    addSubject({xfacekit::contendersNamed({"L12D2PCANet"}).front(), 100000}, yaml);
}

} // namespace perf
