// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/model_file.hpp"
#include "xfacekit/result_table.hpp"

#include <opencv2/xface.hpp>

#include <iomanip>
#include <iostream>
#include <numeric>

namespace cli {
namespace {

struct InfoOptions
{
    std::string model;
    std::string network;
};

std::string describe(const xfacekit::FinderOptions& finder)
{
    if (finder.cropped)
        return "cropped faces";
    return "whole, searched with " +
           (finder.yunet.empty() ? "Haar cascades" : "YuNet (" + finder.yunet + ")");
}

ExitCode info(const InfoOptions& options)
{
    const auto recognizer = xfacekit::readModelFile(options.model, options.network);
    const std::string photoKind = describe(xfacekit::recordedFinder(*recognizer));
    const std::vector<xfacekit::Person> people = xfacekit::listPeople(*recognizer);
    const size_t photos =
        std::accumulate(people.begin(), people.end(), size_t{0},
                        [](size_t sum, const xfacekit::Person& person) { return sum + person.photos; });
    const std::optional<double> threshold = xfacekit::thresholdOf(*recognizer);
    const int background = recognizer->getBackgroundSize();
    std::cout << "Algorithm:       " << recognizer->getAlgorithm() << '\n'
              << "Photos:          " << printable(photoKind) << '\n'
              << "Threshold:       "
              << (!threshold ? "none, so nobody is accepted until it is calibrated"
                             : xfacekit::formatNumber(*threshold))
              << '\n'
              << "Background:      "
              << (background == 0 ? "none" : counted(background, "face", "faces") + " of strangers") << '\n'
              << "Instruction set: " << cv::face::getInstructionSet() << '\n'
              << "Enrolled:        " << photosOfPeople(photos, people.size()) << "\n\n"
              << " label  photos  name\n";
    for (const xfacekit::Person& person : people)
        std::cout << std::setw(6) << person.label << std::setw(8) << person.photos << "  "
                  << printable(person.name) << '\n';
    return kSuccess;
}

} // namespace

void declareInfo(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "info", "Describe a model and list its people", info);
    verb.add_option("MODEL", options.model, "The model file")->required();
    declareMovedNetwork(verb, options.network);
}

} // namespace cli
