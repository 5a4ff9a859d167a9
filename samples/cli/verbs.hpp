// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_VERBS_HPP
#define XFACE_CLI_VERBS_HPP

#include "xfacekit/benchmark.hpp"
#include "xfacekit/comparison.hpp"
#include "xfacekit/photo_recognizer.hpp"

#include <optional>
#include <string>
#include <vector>

/// One function for each verb of the command. main.cpp fills in the options and reports what they throw.
namespace cli {

enum ExitCode
{
    kSuccess = 0,
    kFailure = 1,     ///< The job was not done, and nothing was changed
    kBadUsage = 2,    ///< The command line is wrong
    kNoMatch = 3,     ///< verify: not the same person
    kUnreadPhotos = 4 ///< identify: some photos could not be read, and the rest were answered
};

/// How the faces of a new model are cropped.
struct FramingOptions
{
    xfacekit::FinderOptions finder;
    bool guessCropped = false;
};
xfacekit::FinderOptions chooseFinder(const FramingOptions& framing, const xfacekit::PhotoList& list);

/// A model to answer with.
struct ModelOptions
{
    std::string file;
    std::string yunet;
    std::optional<double> threshold;
};
xfacekit::PhotoRecognizer loadModel(const ModelOptions& options);

struct TrainOptions
{
    std::string photos;
    std::string model;
    std::string algorithm = xfacekit::kDefaultAlgorithm;
    FramingOptions framing;
    bool force = false;
};
ExitCode train(const TrainOptions& options);

struct AddOptions
{
    std::string model;
    std::vector<std::string> photos;
    std::optional<std::string> name;
    std::string yunet;
};
ExitCode add(const AddOptions& options);

struct RemoveOptions
{
    std::string model;
    std::string name;
};
ExitCode remove(const RemoveOptions& options);

struct InfoOptions
{
    std::string model;
};
ExitCode info(const InfoOptions& options);

struct IdentifyOptions
{
    ModelOptions model;
    std::vector<std::string> photos;
    bool json = false;
    std::string annotate;
};
ExitCode identify(const IdentifyOptions& options);

struct VerifyOptions
{
    ModelOptions model;
    std::string name;
    std::string photo;
};
ExitCode verify(const VerifyOptions& options);

struct WatchOptions
{
    ModelOptions model;
    std::string source;
    std::string output;
    std::string log;
    bool noWindow = false;
    bool force = false;
};
ExitCode watch(const WatchOptions& options);

struct SynthesizeOptions
{
    std::string folder;
    int people = 40;
    int photos = 10;
};
ExitCode synthesize(const SynthesizeOptions& options);

struct EvaluateOptions
{
    std::string photos;
    FramingOptions framing;
    std::vector<std::string> algorithms = xfacekit::usualContenderNames();
    xfacekit::ComparisonOptions comparison;
    std::string report;
};
ExitCode evaluate(const EvaluateOptions& options);

struct BenchmarkOptions
{
    std::string data;
    std::vector<std::string> rows;
    std::vector<std::string> algorithms = xfacekit::usualContenderNames();
    xfacekit::BenchmarkOptions settings;
};
ExitCode benchmark(const BenchmarkOptions& options);

struct ReproduceOptions
{
    std::string data;
    std::vector<std::string> experiments;
    int repeats = 5;
    std::string plots = "xface-plots";
};
ExitCode reproduce(const ReproduceOptions& options);

} // namespace cli

#endif
