// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "rules.hpp"

#include "common/parallel.hpp"
#include "input/input.hpp"
#include "model_access.hpp"
#include "rule_fitting.hpp"

#include <xfacekit/result_table.hpp>

#include <utility>

namespace fit {
namespace {

using namespace cv::face;
using cv::xface::Model;
using cv::xface::Rule;
using xfacekit::PublicSet;

/// The models whose evidence a rule must judge, and how many rounds of galleries each is tried on.
struct Variant
{
    cv::Ptr<GalleryRecognizer> recognizer;
    int rounds;
};

Variant learnedFrom(const cv::Ptr<GalleryRecognizer>& recognizer, const xfacekit::FaceSet& set, int photos,
                    int rounds)
{
    std::vector<cv::Mat> images;
    std::vector<int> labels;
    const xfacekit::FaceSet chosen = randomSample(set, photos, 0);
    for (int i = 0; i < chosen.size(); ++i)
    {
        if (chosen.images[i].empty())
            continue;
        images.push_back(chosen.images[i]);
        labels.push_back(chosen.labels[i]);
    }
    recognizer->learn(images, labels);
    return {recognizer, rounds};
}

std::vector<Variant> variantsOf(const RuleJob& job, xfacekit::DataFolder& data)
{
    if (job.name == "separable")
        return {{L12D2PCANet::create(), 36}};
    if (job.name == "whole_patches")
        return {{L1PCANet::create(), 36}};
    if (job.name == "dnn")
        return {{DnnRecognizer::create(job.network), 60}};
    const xfacekit::FaceSet& lfw = data.faces(PublicSet::kLfwWhole);
    const xfacekit::FaceSet& essex = data.faces(PublicSet::kEssex96);
    const xfacekit::FaceSet& orl = data.faces(PublicSet::kOrl);
    if (job.name == "learned")
        return {learnedFrom(L12D2PCANet::create(), lfw, 1000, 6),
                learnedFrom(L1PCANet::create(), essex, 500, 6),
                learnedFrom(L12D2PCANet::create(), orl, 120, 6), learnedFrom(L1PCANet::create(), lfw, 15, 6)};
    NetworkParams hardCodes;
    hardCodes.softCodes = hardCodes.virtualPhotos = false;
    if (job.name == "hard_codes")
        return {learnedFrom(L12D2PCANet::create(hardCodes), lfw, 30, 9),
                learnedFrom(L1PCANet::create(hardCodes), orl, 30, 6),
                learnedFrom(L12D2PCANet::create(hardCodes), essex, 5, 6)};
    DCIParams lowRank;
    lowRank.rank = 4;
    if (job.name == "dci")
        return {{DCI::create(), 36}, {DCI::create(lowRank), 6}, learnedFrom(DCI::create(), lfw, 500, 9)};
    CV_Error(cv::Error::StsBadArg,
             "The rules are separable, whole_patches, learned, hard_codes, dci and dnn");
}

/// Per cents over some galleries, each of which counts the same.
std::vector<std::string> measure(const std::string& title, const Rule& rule,
                                 const std::vector<const Trial*>& trials,
                                 const std::function<bool(const Trial&)>& chosen)
{
    std::array<double, 3> sums{};
    std::array<double, 3> galleries{};
    for (const Trial* trial : trials)
    {
        std::array<double, 3> hits{};
        std::array<double, 3> tries{};
        for (const Attempt& attempt : trial->attempts)
        {
            if (!chosen(*trial) || attempt.truth > Attempt::kWrongPerson)
                continue;
            const double doubt = rule.doubt(attempt.evidence);
            const auto count = [&](int column, bool hit) { ++tries[column], hits[column] += hit ? 1 : 0; };
            if (attempt.truth == Attempt::kStranger)
                count(1, doubt < 0), count(2, doubt < 1);
            else
                count(0, doubt < 0 && attempt.truth == Attempt::kRightPerson);
        }
        for (size_t column = 0; column < sums.size(); ++column)
        {
            sums[column] += hits[column] / std::max(tries[column], 1.0);
            galleries[column] += std::min(tries[column], 1.0);
        }
    }
    std::vector<std::string> row = {title};
    for (size_t column = 0; column < sums.size(); ++column)
        row.push_back(xfacekit::formatNumber(100 * sums[column] / galleries[column]));
    return row;
}

xfacekit::Table reportOn(const Rule& rule, const std::vector<const Trial*>& trials,
                         const std::vector<Population>& populations)
{
    xfacekit::Table table{"People who were not fitted on",
                          "Per cent, over galleries of every kind.",
                          {"Galleries", "Named at 50", "Admitted at 50", "Admitted at 100"},
                          {}};
    const auto add = [&](const std::string& title, const std::function<bool(const Trial&)>& chosen) {
        table.rows.push_back(measure(title, rule, trials, chosen));
    };
    add("All", [](const Trial&) { return true; });
    add("One person", [](const Trial& trial) { return trial.people + trial.others == 1; });
    add("Over 100 people", [](const Trial& trial) { return trial.people + trial.others > 100; });
    add("One photo each", [](const Trial& trial) { return trial.photosEach == 1; });
    add("Five photos or more", [](const Trial& trial) { return trial.photosEach >= 5; });
    add("Mixed cameras", [](const Trial& trial) { return trial.others > 0; });
    for (int index = 0; std::cmp_less(index, populations.size()); ++index)
        add(populations[index].name, [=](const Trial& trial) { return trial.population == index; });
    return table;
}

void writeMatrix(const cv::Mat_<float>& values, std::ostream& out)
{
    out << "{\n";
    for (int row = 0; row < values.rows; ++row)
        for (int column = 0; column < values.cols; ++column)
            out << cv::format("%.5fF,%c", values(row, column), column + 1 < values.cols ? ' ' : '\n');
    out << "},\n";
}

std::vector<Trial> simulateAll(const std::vector<Variant>& variants,
                               const std::vector<Population>& populations)
{
    std::vector<Trial> trials;
    for (const Variant& variant : variants)
        for (Trial& trial : simulate(modelOf(*variant.recognizer).readyFor({}), populations, variant.rounds,
                                     static_cast<int>(trials.size())))
            trials.push_back(std::move(trial));
    return trials;
}

/// Returns the rule that is fitted on everybody.
Rule fitAndReport(const std::vector<Trial>& trials, const std::vector<Population>& populations,
                  const std::string& name, std::ostream& report)
{
    const std::vector<Aim> aims = aimsOf(name, populations);
    // With one region to a face, the facts tell the populations apart less easily.
    const int steps = name == "dci" || name == "dnn" ? 1500 : 500;
    std::vector<const Trial*> all;
    std::array<std::vector<const Trial*>, 2> parts;
    for (const Trial& trial : trials)
    {
        all.push_back(&trial);
        parts[static_cast<int>(trial.heldOut)].push_back(&trial);
    }
    std::array<Rule, 2> rules;
    cv::xface::forEachIndex(2, [&](int i) { rules[i] = fitRule(i == 0 ? parts[0] : all, aims, steps); });
    report << toMarkdown(reportOn(rules[0], parts[1], populations));
    return rules[1];
}

void writeInitializer(const std::string& name, const Rule& rule, std::ostream& out)
{
    out << "// Written by `xface_fit " << name
        << "`: the slope, the range of each fact, and each unit's weights.\n"
        << "{\"" << name << "\", {" << rule.slope << ",\n";
    writeMatrix(rule.range, out);
    writeMatrix(rule.weights, out);
    out << "}},\n";
}

} // namespace

void writeRule(const RuleJob& job, std::ostream& out, std::ostream& report)
{
    xfacekit::FinderOptions finder;
    finder.networkCrops = job.name == "dnn";
    xfacekit::DataFolder data(job.data, finder);
    const std::vector<Variant> variants = variantsOf(job, data);
    const std::vector<Population> populations = loadPopulations(data, finder.networkCrops);
    const std::vector<Trial> trials = simulateAll(variants, populations);
    writeInitializer(job.name, fitAndReport(trials, populations, job.name, report), out);
}

} // namespace fit
