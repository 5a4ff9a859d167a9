// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The command line of xface. Every option is declared here, the only file that includes CLI11.

#include "console.hpp"
#include "verbs.hpp"

#include <CLI/CLI.hpp>
#include <opencv2/core/utils/logger.hpp>

#include <iostream>
#include <memory>

namespace cli {
namespace {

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
constexpr const char* kMovedYunetHelp = "Where the model's YuNet file is now, if it has moved";

void declareFraming(CLI::App& verb, FramingOptions& framing)
{
    auto* cropped = verb.add_flag("--cropped", framing.finder.cropped, "Each photo is one cropped face");
    verb.add_flag("--guess-cropped", framing.guessCropped,
                  "Tell from the photos whether they are cropped faces")
        ->excludes(cropped);
    verb.add_option("--yunet", framing.finder.yunet,
                    "Find faces with this YuNet file, in place of Haar cascades")
        ->type_name("FILE")
        ->excludes(cropped);
}

void declareModel(CLI::App& verb, ModelOptions& model)
{
    verb.add_option("MODEL", model.file, "The model file")->required();
    verb.add_option("--threshold", model.threshold,
                    "The distance from which a face is a stranger's (default: 50, or the model's own)")
        ->check([](const std::string& text) {
            return std::strtod(text.c_str(), nullptr) > 0 ? "" : "must be a number above 0";
        });
    verb.add_option("--yunet", model.yunet, kMovedYunetHelp)->type_name("FILE");
}

void declareTrain(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "train", "Make a model from photos of people", train);
    verb.add_option("PHOTOS", options.photos, kPhotosHelp)->required();
    verb.add_option("-o,--output", options.model,
                    "The model file to create: .yml, .xml or .json, with or without .gz")
        ->type_name("MODEL")
        ->required();
    const std::vector<std::string> names = cv::face::getRecognizerNames();
    verb.add_option("--algorithm", options.algorithm, "One of " + CLI::detail::join(names, ", "))
        ->type_name("NAME")
        ->capture_default_str()
        ->transform(CLI::IsMember(names, CLI::ignore_case).description(""));
    declareFraming(verb, options.framing);
    verb.add_flag("-f,--force", options.force, "Replace the model file if it exists");
}

void declareAdd(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "add", "Enrol more people, or more photos of them", add);
    verb.add_option("MODEL", options.model, "The model file")->required();
    verb.add_option("PHOTOS", options.photos, kPhotosHelp)->required();
    verb.add_option("--name", options.name, "PHOTOS are files or folders that all show this person")
        ->type_name("NAME");
    verb.add_option("--yunet", options.yunet, kMovedYunetHelp)->type_name("FILE");
}

void declareRemove(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "remove", "Take a person out of a model", remove);
    verb.add_option("MODEL", options.model, "The model file")->required();
    verb.add_option("NAME", options.name, "The person, as info lists them")->required();
}

void declareInfo(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "info", "Describe a model and list its people", info);
    verb.add_option("MODEL", options.model, "The model file")->required();
}

void declareIdentify(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "identify", "Name the faces in photos", identify);
    declareModel(verb, options.model);
    verb.add_option("PHOTO", options.photos, "Photos, or folders of them")->required();
    verb.add_flag("--json", options.json, "Print one JSON object for each photo");
    verb.add_option("--annotate", options.annotate, "Save each photo in this folder, with boxes and names")
        ->type_name("DIR");
}

void declareVerify(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "verify", "Check that a photo shows a certain person", verify);
    declareModel(verb, options.model);
    verb.add_option("NAME", options.name, "Whom the photo should show")->required();
    verb.add_option("PHOTO", options.photo, "The photo")->required();
}

void declareWatch(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "watch", "Name the faces in a video or before a camera", watch);
    declareModel(verb, options.model);
    verb.add_option("SOURCE", options.source, "A video file, or a camera's number, such as 0")->required();
    verb.add_option("-o,--output", options.output,
                    "Write the video with boxes and names, in place of a window")
        ->type_name("FILE");
    verb.add_option("--log", options.log, "Append who was seen when to this CSV file")->type_name("FILE");
    verb.add_flag("--no-window", options.noWindow, "Open no window");
    verb.add_flag("-f,--force", options.force, "Replace the output video if it exists");
}

void declareSynthesize(CLI::App& app)
{
    auto [verb, options] = addVerb(
        app, "synthesize", "Draw cropped faces of people who do not exist, to try xface on", synthesize);
    verb.add_option("FOLDER", options.folder, "A new or empty folder")->required();
    verb.add_option("--people", options.people, "How many people")
        ->capture_default_str()
        ->check(CLI::Range(1, 100000));
    verb.add_option("--photos", options.photos, "How many photos of each")
        ->capture_default_str()
        ->check(CLI::Range(1, 1000));
}

void declareCount(CLI::App& verb, const std::string& name, int& count, const std::string& help,
                  int most = 1000)
{
    verb.add_option(name, count, help)->capture_default_str()->check(CLI::Range(1, most));
}

void declareList(CLI::App& verb, const std::string& name, std::vector<std::string>& list,
                 const std::string& help)
{
    verb.add_option(name, list, help)->type_name("A,B")->delimiter(',')->allow_extra_args(false);
}

void declareTrials(CLI::App& verb, std::vector<std::string>& algorithms, int& splits, int& probes)
{
    declareList(verb, "--algorithms", algorithms,
                "The recognizers (default: " + CLI::detail::join(algorithms) + ")");
    declareCount(verb, "--splits", splits, "How many random splits to average");
    declareCount(verb, "--probes", probes, "The most photos to test in a split", 1000000);
}

void declareEvaluate(CLI::App& app)
{
    auto [verb, options] =
        addVerb(app, "evaluate", "Compare xface with LBPH, Eigen and Fisher on your photos", evaluate);
    verb.add_option("PHOTOS", options.photos, kPhotosHelp)->required();
    verb.add_option("--report", options.report,
                    "Also write a page with strangers, confusions and mislabelled photos")
        ->type_name("FILE.html");
    declareFraming(verb, options.framing);
    verb.add_option("--enrol", options.comparison.photosEach,
                    "Photos of each person to enrol (default: half, up to 5)")
        ->check(CLI::Range(1, 1000));
    declareTrials(verb, options.algorithms, options.comparison.splits, options.comparison.maxProbes);
}

void declareBenchmark(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "benchmark", "Measure accuracy on the public face sets", benchmark);
    verb.add_option("DATA", options.data, "A folder with any of orl, yale_64, yale_b and lfw")->required();
    declareList(verb, "--rows", options.rows,
                "Run the rows that start so, such as orl,lfw/5,strangers (default: all)");
    declareTrials(verb, options.algorithms, options.settings.splits, options.settings.maxProbes);
}

void declareReproduce(CLI::App& app)
{
    auto [verb, options] = addVerb(
        app, "reproduce", "Run the experiments of both papers, beside the published figures", reproduce);
    verb.add_option("DATA", options.data, "A folder with any of yale_b, yale_32, lfw, orl, ar and feret")
        ->required();
    declareList(verb, "--experiments", options.experiments,
                "Any of table1 to table8, fig5a, fig5b, dci, norms_yale_b and norms_orl (default: all)");
    declareCount(verb, "--repeats", options.repeats,
                 "Runs for each figure; small experiments take a multiple");
    verb.add_option("--plots", options.plots, "The folder for the SVG plots")
        ->type_name("DIR")
        ->capture_default_str();
}

int run(int argc, char** argv)
{
    CLI::App app("Recognizes faces without pretrained weights.", "xface");
    app.set_version_flag("--version", "xface " XFACE_VERSION " (OpenCV " CV_VERSION ")");
    app.footer("Exit codes: 0 done, 1 failed, 2 wrong usage, 3 not that person (verify), 4 some photos "
               "unread (identify)");
    app.require_subcommand(0, 1);
    app.callback([&] {
        std::cerr << app.help();
        throw CLI::RuntimeError(kBadUsage);
    });
    declareTrain(app);
    declareAdd(app);
    declareRemove(app);
    declareInfo(app);
    declareIdentify(app);
    declareVerify(app);
    declareWatch(app);
    declareSynthesize(app);
    declareEvaluate(app);
    declareBenchmark(app);
    declareReproduce(app);
    try
    {
        app.parse(argc, argv);
    }
    catch (const CLI::RuntimeError& result)
    {
        return result.get_exit_code();
    }
    catch (const CLI::ParseError& error)
    {
        return app.exit(error) == 0 ? kSuccess : kBadUsage;
    }
    return kSuccess;
}

ExitCode fail(const std::string& cause)
{
    std::cerr << "xface: " << printable(cause) << '\n';
    return kFailure;
}

} // namespace
} // namespace cli

int main(int argc, char** argv)
{
    try
    {
        // OpenCV logs every video back end that it tries in vain. The command says itself what went wrong.
        if (std::getenv("OPENCV_LOG_LEVEL") == nullptr)
            cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
        const int code = cli::run(argc, argv);
        return std::cout.flush() ? code : cli::fail("cannot write the output");
    }
    catch (const cv::Exception& error)
    {
        return cli::fail(error.err);
    }
    catch (const std::exception& error)
    {
        return cli::fail(error.what());
    }
}
