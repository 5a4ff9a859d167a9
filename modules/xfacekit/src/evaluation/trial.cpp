// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/trial.hpp"

#include "../jobs.hpp"

#include <algorithm>

namespace xfacekit {
namespace {

std::vector<int> indicesWithFace(const FaceSet& faces)
{
    std::vector<int> indices;
    for (int i = 0; i < faces.size(); ++i)
        if (!faces.images[i].empty())
            indices.push_back(i);
    return indices;
}

int rankOf(const cv::face::FaceRecognizer& model, const cv::Mat& image, int truth)
{
    const auto collector = cv::face::StandardCollector::create();
    model.predict(image, collector);
    const std::map<int, double> nearest = collector->getResultsMap();
    const auto own = nearest.find(truth);
    if (own == nearest.end())
        return 0;
    // Ties count against the probe, so a model that gives everyone one distance ranks nobody first.
    return static_cast<int>(std::count_if(nearest.begin(), nearest.end(),
                                          [&](const auto& person) { return person.second <= own->second; }));
}

template <typename Work>
double secondsFor(Work work)
{
    cv::TickMeter meter;
    meter.start();
    work();
    meter.stop();
    return meter.getTimeSec();
}

} // namespace

Answers answerProbes(const cv::face::FaceRecognizer& model, const FaceSet& probes)
{
    Answers answers(probes.size());
    runJobs(probes.size(), [&](int i) {
        answers[i].truth = probes.labels.at(i);
        if (!probes.images[i].empty())
            model.predict(probes.images[i], answers[i].label, answers[i].distance);
    });
    return answers;
}

std::vector<int> rankProbes(const cv::face::FaceRecognizer& model, const FaceSet& probes)
{
    std::vector<int> ranks(probes.size());
    runJobs(probes.size(), [&](int i) {
        if (!probes.images[i].empty())
            ranks[i] = rankOf(model, probes.images[i], probes.labels.at(i));
    });
    return ranks;
}

Trial runTrial(const Contender& contender, const Split& split)
{
    Trial trial;
    FaceSet gallery = split.gallery.subset(indicesWithFace(split.gallery));
    if (gallery.peopleCount() < contender.minPeople)
        return trial;
    FaceSet probes = split.probes;
    FaceSet strangers = split.strangers;
    if (contender.needsOneSize)
        for (FaceSet* faces : {&gallery, &probes, &strangers})
            *faces = faces->resized(gallery.images.at(0).size());
    const cv::Ptr<cv::face::FaceRecognizer> model = contender.create();
    trial.trainSeconds = secondsFor([&] { model->train(gallery.images, gallery.labels); });
    const double seconds = secondsFor([&] {
        trial.probes = answerProbes(*model, probes);
        trial.strangers = answerProbes(*model, strangers);
    });
    trial.predictSeconds = seconds / std::max(split.probes.size() + split.strangers.size(), 1);
    return trial;
}

Summary summarizeTrials(const std::vector<Trial>& trials, const std::function<double(const Trial&)>& measure)
{
    std::vector<double> values(trials.size());
    std::ranges::transform(trials, values.begin(), measure);
    return summarize(values);
}

} // namespace xfacekit
