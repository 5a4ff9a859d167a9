// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_VERBS_HPP
#define XFACE_CLI_VERBS_HPP

#include "xfacekit/photo_recognizer.hpp"

#include <CLI/CLI.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

/// What the verbs share. Each declares its options in its own file, and main.cpp reports what they throw.
namespace cli {

enum ExitCode
{
    kSuccess = 0,
    kFailure = 1,     ///< The job was not done, and nothing was changed
    kBadUsage = 2,    ///< The command line is wrong
    kNoMatch = 3,     ///< verify: not the same person
    kUnreadPhotos = 4 ///< Some input was damaged or unread, and the rest was answered
};

/// Adds a verb that runs once its options are parsed, and returns it with the options to declare.
template <typename Options>
std::pair<CLI::App&, Options&> addVerb(CLI::App& app, const std::string& name, const std::string& description,
                                       ExitCode (*run)(const Options&))
{
    const auto options = std::make_shared<Options>();
    CLI::App& verb = *app.add_subcommand(name, description);
    verb.callback([run, options] { throw CLI::RuntimeError(run(*options)); });
    return {verb, *options};
}

constexpr const char* kPhotosHelp =
    "A folder with a sub-folder for each person, or a list of path;label[;name]";

CLI::Option* declareNetwork(CLI::App& verb, std::optional<std::string>& file, const std::string& help);

/// How the faces of a new model are cropped.
struct FramingOptions
{
    xfacekit::FinderOptions finder;
    bool guessCropped = false;
};
void declareFraming(CLI::App& verb, FramingOptions& framing);
xfacekit::FinderOptions chooseFinder(const FramingOptions& framing, const xfacekit::PhotoList& list);

/// A model that exists, and the arguments of PhotoRecognizer::load().
struct ModelFileOptions
{
    std::string file;
    xfacekit::FinderOptions finder;
    std::string network;
};
void declareMovedNetwork(CLI::App& verb, std::string& file);
void declareModelFile(CLI::App& verb, ModelFileOptions& model);
void changeModel(const ModelFileOptions& model,
                 const std::function<void(xfacekit::PhotoRecognizer&)>& change);

/// A model to answer with.
struct ModelOptions : ModelFileOptions
{
    std::optional<double> threshold;
};
void declareModel(CLI::App& verb, ModelOptions& model);
xfacekit::PhotoRecognizer loadModel(const ModelOptions& options);
void warnWithoutScale(const xfacekit::PhotoRecognizer& model, const std::string& file);

void declareTrain(CLI::App& app);
void declareAdd(CLI::App& app);
void declareRemove(CLI::App& app);
void declareCalibrate(CLI::App& app);
void declareInfo(CLI::App& app);
void declareIdentify(CLI::App& app);
void declareVerify(CLI::App& app);
void declareWatch(CLI::App& app);
void declareAttendance(CLI::App& app);
void declareSynthesize(CLI::App& app);
void declareEvaluate(CLI::App& app);
void declareBenchmark(CLI::App& app);
void declareReproduce(CLI::App& app);

} // namespace cli

#endif
