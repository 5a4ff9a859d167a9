// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// What each default of L12D2PCANet buys, and what a large gallery costs, on real faces.
// Usage: xface_choices DATA

#include <opencv2/xface.hpp>
#include <xfacekit/benchmark.hpp>
#include <xfacekit/synthetic.hpp>

#include <iostream>

namespace {

using namespace xfacekit;
using cv::face::L12D2PCANet;
using cv::face::NetworkParams;

Contender variant(const std::string& name, const std::function<void(NetworkParams&)>& change)
{
    NetworkParams params;
    change(params);
    return {name, [params] { return L12D2PCANet::create(params); }};
}

std::vector<Contender> variants()
{
    return {variant("The defaults", [](NetworkParams& /*params*/) {}),
            variant("Nearest neighbour",
                    [](NetworkParams& params) { params.classifier = cv::face::CLASSIFIER_NEAREST; }),
            variant("SVM", [](NetworkParams& params) { params.classifier = cv::face::CLASSIFIER_SVM; }),
            variant("No learned metric", [](NetworkParams& params) { params.learnMetric = false; }),
            variant("No mirror", [](NetworkParams& params) { params.mirror = false; }),
            variant("No logarithm", [](NetworkParams& params) { params.logarithm = false; }),
            variant("Plain counts", [](NetworkParams& params) { params.plainCounts = true; }),
            variant("No overlap",
                    [](NetworkParams& params) {
                        params.blockSize -= params.blockOverlap;
                        params.blockOverlap = {};
                    }),
            variant("4 and 4 filters",
                    [](NetworkParams& params) { params.firstFilters = params.secondFilters = 4; })};
}

Table compareChoices(DataFolder& data)
{
    Table table{"Choices", "Per cent named rightly, with one choice changed.", {""}, {}};
    const std::vector<Contender> contenders = variants();
    for (const Contender& contender : contenders)
        table.rows.push_back({contender.name});
    for (const BenchmarkRow& row :
         benchmarkRows({"orl/1", "yale_64", "yale_b/2", "yale_b/frontal", "yale_b/covered", "lfw/5"}))
    {
        table.header.push_back(row.name);
        const BenchmarkResult result = runBenchmark(row, data.faces(row.set), contenders, {});
        for (size_t i = 0; i < contenders.size(); ++i)
            table.rows[i].push_back(formatNumber(result.scores[i].accuracy.mean));
    }
    return table;
}

/// Enrols real people under labels that are scattered among those of synthetic ones.
Trial amongSyntheticPeople(Split split, const FaceSet& crowd)
{
    const int spacing = crowd.peopleCount() / split.gallery.peopleCount() + 2;
    for (FaceSet* part : {&split.gallery, &split.probes})
        for (int& label : part->labels)
            label *= spacing;
    const cv::Ptr<L12D2PCANet> model = L12D2PCANet::create();
    model->learn(split.gallery.images, split.gallery.labels); // The same filters for every crowd
    for (int i = 0; i < crowd.size(); ++i)
        split.gallery.add(crowd.images[i], crowd.labels[i] + crowd.labels[i] / (spacing - 1) + 1, "");
    model->update(split.gallery.images, split.gallery.labels);
    return {answerProbes(*model, split.probes), answerProbes(*model, split.strangers)};
}

Table compareCrowds(DataFolder& data)
{
    constexpr int kSplits = 3;
    Table table{"Scale",
                "130 people of lfw among synthetic ones, five photos each.",
                {"Synthetic people", "Named rightly", "Named rightly at 50", "Strangers admitted at 50"},
                {}};
    for (const int people : {0, 1000, 4000})
    {
        const FaceSet crowd = people == 0 ? FaceSet() : syntheticFaces(people, 5);
        std::vector<Trial> trials(kSplits);
        for (int seed = 0; seed < kSplits; ++seed)
            trials[seed] =
                amongSyntheticPeople(randomSplit(data.faces(PublicSet::kLfw), {5, 130, 1000}, seed), crowd);
        const auto mean = [&](const std::function<double(const Trial&)>& measure) {
            return formatNumber(summarizeTrials(trials, measure).mean);
        };
        table.rows.push_back({std::to_string(people),
                              mean([](const Trial& trial) { return accuracy(trial.probes); }),
                              mean([](const Trial& trial) { return accuracy(trial.probes, 50); }),
                              mean([](const Trial& trial) { return admitted(trial.strangers, 50); })});
    }
    return table;
}

} // namespace

int main(int argc, char** argv)
try
{
    if (argc != 2)
    {
        std::cerr << "Usage: xface_choices DATA\n";
        return 2;
    }
    DataFolder data(argv[1]);
    std::cout << toMarkdown(compareCrowds(data)) << std::endl;
    std::cout << toMarkdown(compareChoices(data));
    return 0;
}
catch (const std::exception& error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
