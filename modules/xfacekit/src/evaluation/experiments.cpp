// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The protocols of the experiments. doc/reproduction.md says where a paper is silent and what is chosen.

#include "published.hpp"
#include "xfacekit/contenders.hpp"
#include "xfacekit/reproduction.hpp"
#include "xfacekit/splits.hpp"

#include <opencv2/xface.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace xfacekit {
namespace {

namespace face = cv::face;
using Recognizer = cv::Ptr<face::GalleryRecognizer>;

constexpr int kYaleBGallery = 27;
constexpr int kTable3Training = 7;
constexpr int kPaperComponents = 100;
constexpr int kFeretShots = 7;

/// A set, with the image size and the block size that the paper gives it.
struct Setup
{
    PublicSet set;
    int width, height, blockSize;

    cv::Size size() const { return {width, height}; }
};

constexpr Setup kYaleB{PublicSet::kYaleB, 42, 48, 3};
constexpr Setup kAr{PublicSet::kAr, 30, 40, 4};
constexpr Setup kFeret{PublicSet::kFeret, 40, 40, 10};
constexpr Setup kYale{PublicSet::kYale32, 32, 32, 4};
constexpr Setup kLfw{PublicSet::kLfw, 42, 48, 3};
constexpr Setup kOrl{PublicSet::kOrl, 42, 48, 6};

/// Returns null if the algorithm is not a network.
Recognizer createNetwork(const std::string& algorithm, face::NetworkParams params, int seed)
{
    params.seed = seed;
    if (algorithm == "L12D2PCANet")
        return face::L12D2PCANet::create(params);
    if (algorithm == "L1PCANet")
        return face::L1PCANet::create(params);
    if (algorithm == "TwoDPCANet")
        return face::TwoDPCANet::create(params);
    return algorithm == "PCANet" ? Recognizer(face::PCANet::create(params)) : nullptr;
}

Recognizer createSubspace(const std::string& algorithm, cv::Size size)
{
    face::SubspaceParams params = face::SubspaceParams::paper(size);
    if (algorithm == "DCI")
        return face::DCI::create(face::DCIParams::paper(size));
    if (algorithm == "DCV")
        return face::DCV::create(params);
    if (algorithm == "DirectLDA")
        return face::DirectLDA::create(params);
    params.components = kPaperComponents;
    return algorithm == "L1PCA" ? Recognizer(face::L1PCA::create(params))
                                : Recognizer(face::L12DPCA::create(params));
}

Recognizer trainedOn(const Round& round, Recognizer model)
{
    if (!round.training.empty())
        model->learn(round.training.images, round.training.labels);
    model->update(round.gallery.images, round.gallery.labels);
    return model;
}

cv::Ptr<face::FaceRecognizer> trainFisher(const Round& round, int, int)
{
    const auto model = face::FisherFaceRecognizer::create();
    model->train(round.gallery.images, round.gallery.labels);
    return model;
}

Method paperPreset(const std::string& algorithm, Setup setup)
{
    return {algorithm, "paper preset", {}, [=](const Round& round, int, int seed) {
                const Recognizer network =
                    createNetwork(algorithm, face::NetworkParams::paper(setup.size(), setup.blockSize), seed);
                return trainedOn(round, network ? network : createSubspace(algorithm, setup.size()));
            }};
}

Method defaults(const std::string& algorithm)
{
    if (algorithm == "Fisher")
        return {algorithm, "defaults", {}, trainFisher};
    return {algorithm, "defaults", {}, [=](const Round& round, int, int seed) {
                const Recognizer network = createNetwork(algorithm, {}, seed);
                return trainedOn(round, network ? network : face::createRecognizer(algorithm));
            }};
}

/// Follows each published row with the same method as measured here.
std::vector<Method> methodsOf(const std::string& table, Setup setup)
{
    const std::set<std::string> withoutPreset = {"AlexNet", "GoogLeNet", "Fisher"};
    const std::set<std::string> withDefaults = {"L1PCANet",  "L12D2PCANet", "Fisher",
                                                "DirectLDA", "DCV",         "DCI"};
    std::vector<Method> methods;
    for (const auto& [algorithm, figures] : publishedTable(table))
    {
        methods.push_back({algorithm, "published", figures, nullptr});
        if (!withoutPreset.contains(algorithm))
            methods.push_back(paperPreset(algorithm, setup));
        if (withDefaults.contains(algorithm))
            methods.push_back(defaults(algorithm));
    }
    return methods;
}

/// Starts an experiment with one column for each setting from `first` to `last`.
Experiment sweep(const std::string& name, const std::string& title, Setup setup, int first, int last)
{
    Experiment experiment;
    experiment.name = name;
    experiment.title = title;
    experiment.set = setup.set;
    for (int setting = first; setting <= last; ++setting)
    {
        experiment.settings.push_back(setting);
        experiment.columns.push_back(std::to_string(setting));
    }
    return experiment;
}

Experiment paperTable(const std::string& name, const std::string& title, Setup setup, int first, int last)
{
    Experiment experiment = sweep(name, title, setup, first, last);
    experiment.methods = methodsOf(name, setup);
    return experiment;
}

/// Shuffles each person's photos. The first `training` train, the first `gallery` are enrolled, and those in
/// neither part are the probes.
Round nestedRound(const FaceSet& faces, int training, int gallery, int seed)
{
    const FaceSet mixed = shuffled(faces, seed);
    return {mixed.photos(0, training),
            mixed.photos(0, gallery),
            {mixed.photos(std::max(training, gallery), INT_MAX)}};
}

Experiment table1()
{
    Experiment e = paperTable("table1", "Table 1: training photos on Extended Yale B", kYaleB, 2, 7);
    e.protocol =
        "27 photos of each person are enrolled, and the rest are probes. A column gives how many of the 27 "
        "the filters are learned from. AlexNet and GoogLeNet have one figure, for 1,024 training photos.";
    e.draw = [](const FaceSet& faces, int training, int seed) {
        return nestedRound(faces, training, kYaleBGallery, seed);
    };
    return e;
}

Experiment table2()
{
    static constexpr std::array kPercents = {10, 20, 30, 50};
    Experiment e = paperTable("table2", "Table 2: noise blocks on Extended Yale B", kYaleB, 7, 7);
    e.protocol = "As the last column of Table 1, on faces reduced to 42x48, with a block of black and white "
                 "noise over a share of each probe.";
    e.size = kYaleB.size();
    e.xLabel = "Share of each probe under noise, per cent";
    e.columns.clear();
    for (const int percent : kPercents)
        e.columns.push_back(std::to_string(percent) + '%');
    e.draw = [](const FaceSet& faces, int training, int seed) {
        Round round = nestedRound(faces, training, kYaleBGallery, seed);
        const FaceSet clean = std::exchange(round.probes, {}).front();
        for (const int percent : kPercents)
            round.probes.push_back(withNoiseBlocks(clean, percent / 100., seed));
        return round;
    };
    return e;
}

Experiment table3()
{
    Experiment e = paperTable("table3", "Table 3: gallery photos on Extended Yale B", kYaleB, 2, 7);
    e.protocol = "Seven photos of each person train, and the rest are probes. A column gives how many of the "
                 "seven are enrolled.";
    e.draw = [](const FaceSet& faces, int gallery, int seed) {
        return nestedRound(faces, kTable3Training, gallery, seed);
    };
    e.repeatFactor = 2;
    return e;
}

Experiment blockSizes(const std::string& name, const std::string& title, Setup setup, int largest)
{
    Experiment e = sweep(name, title, setup, 2, largest);
    e.xLabel = "Block size, pixels";
    for (const std::string algorithm : {"L1PCANet", "L12D2PCANet"})
        e.methods.push_back(
            {algorithm, "paper preset", {}, [=](const Round& round, int blockSize, int seed) {
                 return trainedOn(
                     round,
                     createNetwork(algorithm, face::NetworkParams::paper(setup.size(), blockSize), seed));
             }});
    return e;
}

Experiment figure5a()
{
    Experiment e = blockSizes("fig5a", "Fig. 5(a): block size on Extended Yale B", kYaleB, 8);
    e.protocol = "As Table 3 with five photos enrolled. A column gives the side of a block.";
    e.draw = [](const FaceSet& faces, int, int seed) { return nestedRound(faces, kTable3Training, 5, seed); };
    return e;
}

std::vector<int> indicesOfShots(const FaceSet& faces, PublicSet set, const std::set<int>& shots)
{
    std::vector<int> indices;
    for (int i = 0; i < faces.size(); ++i)
        if (shots.contains(shotNumber(set, faces.files[i])))
            indices.push_back(i);
    return indices;
}

Round roundOf(const FaceSet& faces, const std::vector<int>& training, const std::vector<int>& gallery)
{
    std::set<int> used(training.begin(), training.end());
    used.insert(gallery.begin(), gallery.end());
    std::vector<int> probes;
    for (int i = 0; i < faces.size(); ++i)
        if (!used.contains(i))
            probes.push_back(i);
    return {faces.subset(training), faces.subset(gallery), {faces.subset(probes)}};
}

/// Five photos of each person from AR's first session. Bit 0 of the group asks for one in sunglasses, and
/// bit 1 for one in a scarf.
std::vector<int> arGroup(const FaceSet& mixed, int group)
{
    const int sunglasses = group % 2;
    const int scarves = group / 2;
    std::vector<int> chosen;
    const auto take = [&](const std::set<int>& shots, int count) {
        std::vector<int> taken(mixed.names.size());
        for (const int i : indicesOfShots(mixed, PublicSet::kAr, shots))
            if (taken[mixed.labels[i]]++ < count)
                chosen.push_back(i);
    };
    take({1, 2, 3, 4, 5, 6, 7}, 5 - sunglasses - scarves);
    take({8, 9, 10}, sunglasses);
    take({11, 12, 13}, scarves);
    return chosen;
}

Experiment arTable(const std::string& name, const std::string& title, bool groupIsGallery)
{
    Experiment e = paperTable(name, title, kAr, 0, 3);
    e.columns = {"No occlusion", "Sunglasses", "Scarf", "Both"};
    e.protocol = cv::format(
        "Photos 1, 5, 6, 8 and 11 of each person %s. Five random photos of the first session %s, and a "
        "column gives the occlusion among them. The rest are probes.",
        groupIsGallery ? "train" : "are enrolled", groupIsGallery ? "are enrolled" : "train");
    e.draw = [=](const FaceSet& faces, int group, int seed) {
        const FaceSet mixed = shuffled(faces, seed);
        const std::vector<int> fixed = indicesOfShots(mixed, PublicSet::kAr, {1, 5, 6, 8, 11});
        const std::vector<int> drawn = arGroup(mixed, group);
        return groupIsGallery ? roundOf(mixed, fixed, drawn) : roundOf(mixed, drawn, fixed);
    };
    return e;
}

Round feretRound(const FaceSet& faces, int shot)
{
    return roundOf(faces, {}, indicesOfShots(faces, PublicSet::kFeret, {shot}));
}

Experiment table6()
{
    Experiment e = paperTable("table6", "Table 6: training pose on FERET", kFeret, 1, kFeretShots);
    e.protocol = "One photo of each person trains and is enrolled, and the other six are probes. The columns "
                 "take ba, bd, be, bf, bg, bj and bk; the paper does not give its order.";
    e.draw = [](const FaceSet& faces, int shot, int) { return feretRound(faces, shot); };
    return e;
}

Experiment figure5b()
{
    Experiment e = blockSizes("fig5b", "Fig. 5(b): block size on FERET", kFeret, 10);
    e.protocol = "As the first column of Table 6. A column gives the side of a block.";
    e.draw = [](const FaceSet& faces, int, int) { return feretRound(faces, 1); };
    return e;
}

Experiment table7()
{
    Experiment e = paperTable("table7", "Table 7: training photos on Yale", kYale, 2, 7);
    e.protocol = "A column gives how many photos of each person train and are enrolled. The rest are probes.";
    e.draw = [](const FaceSet& faces, int photos, int seed) { return nestedRound(faces, 0, photos, seed); };
    e.repeatFactor = 2;
    return e;
}

Experiment table8()
{
    Experiment e = paperTable("table8", "Table 8: gallery photos on LFW", kLfw, 3, 7);
    e.protocol =
        "A column gives how many photos of each person are enrolled. Three of them train, and the rest of "
        "the set are probes. The published figures are on LFW-a, which is aligned differently.";
    e.draw = [](const FaceSet& faces, int gallery, int seed) { return nestedRound(faces, 3, gallery, seed); };
    return e;
}

Experiment dciTable()
{
    Experiment e = paperTable("dci", "The DCI paper's table: ten people of Yale B", kYaleB, 2, 6);
    e.protocol =
        "A column gives how many photos of each of the first ten people train and are enrolled. The rest of "
        "their photos are probes. The published figures are on nine poses, and these on the frontal one.";
    e.draw = [](const FaceSet& faces, int photos, int seed) {
        return nestedRound(faces.people(0, 10), 0, photos, seed);
    };
    e.size = kYaleB.size();
    e.repeatFactor = 10;
    return e;
}

Experiment normStudy(const std::string& name, const std::string& title, Setup setup)
{
    Experiment e = sweep(name, title, setup, 1, 0);
    e.protocol = "The gallery, two photos of each person, and up to 500 probes never change. Each run learns "
                 "filters from 20 other photos, drawn anew, so the deviation is due to the filters alone. A "
                 "column gives the share of each training photo under a noise block. A row of differences "
                 "gives the mean gain of L1 over L2 on the same photos, ± twice its standard error.";
    e.size = setup.size();
    e.settings = {0, 5, 20, 50};
    for (const int percent : e.settings)
        e.columns.push_back(std::to_string(percent) + '%');
    e.draw = [](const FaceSet& faces, int percent, int seed) {
        const FaceSet mixed = shuffled(faces, 0);
        const FaceSet training =
            withNoiseBlocks(randomSample(mixed.photos(2, 5), 20, seed), percent / 100., seed);
        return Round{training, mixed.photos(0, 2), {randomSample(mixed.photos(5, INT_MAX), 500, 0)}};
    };
    for (const bool preset : {true, false})
        for (const char* algorithm : {"L12D2PCANet", "TwoDPCANet", "L1PCANet", "PCANet"})
            e.methods.push_back(preset ? paperPreset(algorithm, setup) : defaults(algorithm));
    e.differences = {{0, 1}, {2, 3}, {4, 5}, {6, 7}};
    e.repeatFactor = 6;
    return e;
}

} // namespace

std::vector<Experiment> paperExperiments(const std::vector<std::string>& names)
{
    std::vector<Experiment> all = {
        table1(),
        table2(),
        table3(),
        figure5a(),
        arTable("table4", "Table 4: training photos on AR", false),
        arTable("table5", "Table 5: gallery photos on AR", true),
        table6(),
        figure5b(),
        table7(),
        table8(),
        dciTable(),
        normStudy("norms_yale_b", "L1 against L2 filters on Extended Yale B", kYaleB),
        normStudy("norms_orl", "L1 against L2 filters on ORL", kOrl)};
    if (names.empty())
        return all;
    std::string known;
    for (const Experiment& experiment : all)
        known += ' ' + experiment.name;
    std::vector<Experiment> chosen;
    for (const std::string& name : names)
    {
        const auto match = std::ranges::find_if(all, [&](const Experiment& e) { return e.name == name; });
        if (match == all.end())
            CV_Error_(cv::Error::StsBadArg,
                      ("There is no experiment \"%s\". Choose from%s", name.c_str(), known.c_str()));
        chosen.push_back(*match);
    }
    return chosen;
}

} // namespace xfacekit
