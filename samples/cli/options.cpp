// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The options that several verbs share.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/model_file.hpp"

#include <iostream>

namespace cli {
namespace {

CLI::Option* declareSmallestFace(CLI::App& verb, xfacekit::FinderOptions& finder)
{
    return verb
        .add_option("--smallest-face", finder.smallestFace,
                    "Look for no narrower face; a larger number is quicker")
        ->type_name("PIXELS")
        ->capture_default_str();
}

} // namespace

CLI::Option* declareNetwork(CLI::App& verb, std::optional<std::string>& file, const std::string& help)
{
    return verb.add_option("--network", file, help + " this pretrained ONNX network, such as SFace")
        ->type_name("FILE");
}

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
    declareSmallestFace(verb, framing.finder)->excludes(cropped);
}

xfacekit::FinderOptions chooseFinder(const FramingOptions& framing, const xfacekit::PhotoList& list)
{
    return framing.guessCropped && xfacekit::looksCropped(list) ? xfacekit::FinderOptions{true, {}}
                                                                : framing.finder;
}

void declareMovedNetwork(CLI::App& verb, std::string& file)
{
    verb.add_option("--network", file, "Where the model's network is now, if it has moved")
        ->type_name("FILE");
}

void declareModelFile(CLI::App& verb, ModelFileOptions& model)
{
    verb.add_option("MODEL", model.file, "The model file")->required();
    verb.add_option("--yunet", model.finder.yunet, "Where the model's YuNet file is now, if it has moved")
        ->type_name("FILE");
    declareMovedNetwork(verb, model.network);
    declareSmallestFace(verb, model.finder);
}

void changeModel(const ModelFileOptions& model, const std::function<void(xfacekit::PhotoRecognizer&)>& change)
{
    xfacekit::changeModelFile(model.file, change, model.finder.yunet, model.finder.smallestFace,
                              model.network);
}

void declareModel(CLI::App& verb, ModelOptions& model)
{
    declareModelFile(verb, model);
    verb.add_option("--threshold", model.threshold,
                    "The distance from which a face is a stranger's (default: 50, or the model's own)")
        ->check([](const std::string& text) {
            return std::strtod(text.c_str(), nullptr) > 0 ? "" : "must be a number above 0";
        });
}

xfacekit::PhotoRecognizer loadModel(const ModelOptions& options)
{
    auto model = xfacekit::PhotoRecognizer::load(options.file, options.finder.yunet,
                                                 options.finder.smallestFace, options.network);
    if (options.threshold)
        model.setThreshold(*options.threshold);
    warnWithoutScale(model, options.file);
    return model;
}

void warnWithoutScale(const xfacekit::PhotoRecognizer& model, const std::string& file)
{
    if (!model.threshold())
        std::cerr << printable(file) << ": " << xfacekit::kNoScaleAdvice << '\n';
}

} // namespace cli
