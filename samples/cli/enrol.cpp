// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/model_file.hpp"
#include "xfacekit/utf8_path.hpp"
#include "xfacekit/video_faces.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace cli {
namespace {

struct TrainOptions
{
    std::optional<std::string> photos;
    std::string model;
    std::string algorithm = xfacekit::kDefaultAlgorithm;
    std::optional<std::string> network;
    FramingOptions framing;
    bool force = false;
    bool twins = false;
};

struct AddOptions
{
    ModelFileOptions model;
    std::vector<std::string> photos;
    std::optional<std::string> name;
    bool twins = false;
};

xfacekit::Enrolment enrol(xfacekit::PhotoRecognizer& model, const xfacekit::PhotoList& list, bool twins)
{
    ProgressBar bar("Enrolling");
    return model.enrol(
        list, [&](double share) { bar.show(share); },
        twins ? xfacekit::Twins::kAllow : xfacekit::Twins::kRefuse);
}

void report(const xfacekit::Enrolment& enrolment, const std::string& model)
{
    reportSkipped(enrolment.skipped);
    for (const auto& [first, second] : enrolment.lookAlikes)
        std::cerr << printable(
                         '"' + first + "\" and \"" + second +
                         "\" may be one person. If so, keep one name: a face with two is often given neither")
                  << '\n';
    std::cout << "Enrolled " << photosOfPeople(enrolment.photos, enrolment.people) << " in "
              << printable(model);
    if (!enrolment.skipped.empty())
        std::cout << "; skipped " << enrolment.skipped.size();
    std::cout << '\n';
}

bool isLive(const std::string& source)
{
    return xfacekit::isVideo(source) &&
           (source.contains("://") || !xfacekit::utf8Path(source).has_extension());
}

xfacekit::PhotoList listAll(const std::vector<std::string>& sources)
{
    xfacekit::PhotoList all;
    for (const std::string& source : sources)
    {
        if (xfacekit::isVideo(source))
            throw std::runtime_error("to add a person from a video or a camera, give their name (--name)");
        const xfacekit::PhotoList list = xfacekit::listPhotos(source);
        all.photos.insert(all.photos.end(), list.photos.begin(), list.photos.end());
        all.skipped.insert(all.skipped.end(), list.skipped.begin(), list.skipped.end());
    }
    return all;
}

ExitCode train(const TrainOptions& options)
{
    xfacekit::checkNewModelFile(options.model, options.force);
    const xfacekit::PhotoList list =
        options.photos ? xfacekit::listPhotos(*options.photos) : xfacekit::PhotoList();
    const xfacekit::FinderOptions finder = chooseFinder(options.framing, list);
    auto model = options.network ? xfacekit::PhotoRecognizer::withNetwork(*options.network, finder)
                                 : xfacekit::PhotoRecognizer(options.algorithm, finder);
    const xfacekit::Enrolment enrolment =
        options.photos ? enrol(model, list, options.twins) : xfacekit::Enrolment();
    xfacekit::createModelFile(options.model, model, options.force);
    report(enrolment, options.model);
    warnWithoutScale(model, options.model);

    const bool manySkipped = 4 * enrolment.skipped.size() > list.photos.size();
    if (manySkipped && !model.finder().options().cropped && xfacekit::looksCropped(list))
        std::cerr
            << "These photos look like cropped faces. If they are, train again with --cropped --force.\n";
    return kSuccess;
}

ExitCode add(const AddOptions& options)
{
    const xfacekit::PhotoList list =
        options.name ? xfacekit::listPhotosOf(*options.name, options.photos) : listAll(options.photos);
    if (options.name && std::ranges::any_of(options.photos, isLive))
        std::cerr << "Look at the camera, and turn your head a little.\n";
    xfacekit::Enrolment enrolment;
    changeModel(options.model,
                [&](xfacekit::PhotoRecognizer& model) { enrolment = enrol(model, list, options.twins); });
    report(enrolment, options.model.file);
    return kSuccess;
}

} // namespace

void declareTrain(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "train", "Make a model from photos of people", train);
    verb.add_option("PHOTOS", options.photos, kPhotosHelp + std::string(" (default: an empty model)"));
    verb.add_option("-o,--output", options.model,
                    "The model file to create: .yml, .xml or .json, with or without .gz")
        ->type_name("MODEL")
        ->required();
    const std::vector<std::string> names = cv::face::getRecognizerNames();
    verb.add_option("--algorithm", options.algorithm, "One of " + CLI::detail::join(names, ", "))
        ->type_name("NAME")
        ->capture_default_str()
        ->transform(CLI::IsMember(names, CLI::ignore_case).description(""));
    declareNetwork(verb, options.network, "Recognize with")->excludes("--algorithm");
    declareFraming(verb, options.framing);
    verb.add_flag("--twins", options.twins, "Do not look for two names that may be one person");
    verb.add_flag("-f,--force", options.force, "Replace the model file if it exists")->needs("PHOTOS");
}

void declareAdd(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "add", "Enrol more people, or more photos of them", add);
    declareModelFile(verb, options.model);
    verb.add_option("PHOTOS", options.photos, kPhotosHelp)->required();
    verb.add_option("--name", options.name,
                    "PHOTOS are files, folders, videos or a camera that all show this person")
        ->type_name("NAME");
    verb.add_flag("--twins", options.twins, "Enrol a new name even if its photos pass for somebody enrolled");
}

} // namespace cli
