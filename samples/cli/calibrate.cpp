// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/model_file.hpp"

#include <iostream>

namespace cli {
namespace {

struct CalibrateOptions
{
    ModelFileOptions model;
    std::vector<std::string> photos;
    double rate = 0.01;
    bool forget = false;
};

ExitCode calibrate(const CalibrateOptions& options)
{
    if (options.forget)
    {
        const int faces = xfacekit::clearBackgroundOfModelFile(options.model.file, options.model.network);
        std::cout << "Removed " << counted(faces, "face", "faces") << " of strangers from "
                  << printable(options.model.file) << '\n';
        return kSuccess;
    }
    if (options.photos.empty())
        throw CLI::RequiredError("PHOTOS or --forget");

    const xfacekit::PhotoList list = xfacekit::listPhotosOf("stranger", options.photos);
    xfacekit::Calibration calibration;
    const auto change = [&](xfacekit::PhotoRecognizer& model) {
        ProgressBar bar("Calibrating");
        calibration = model.calibrate(list, options.rate, [&](double share) { bar.show(share); });
    };
    changeModel(options.model, change);
    reportSkipped(calibration.skipped);
    std::cout << "Calibrated " << printable(options.model.file) << " on "
              << counted(calibration.faces, "face", "faces") << " of strangers\n";
    return kSuccess;
}

} // namespace

void declareCalibrate(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "calibrate", "Improve a model with photos of strangers", calibrate);
    declareModelFile(verb, options.model);
    auto* photos =
        verb.add_option("PHOTOS", options.photos, "Photos, videos or folders that show nobody enrolled");
    auto* rate =
        verb.add_option("--rate", options.rate, "The share of strangers to admit at 50")
            ->capture_default_str()
            ->check([](const std::string& text) {
                const double share = std::strtod(text.c_str(), nullptr);
                return share > 0 && share < 1 ? "" : "must be a number between 0 and 1, such as 0.01";
            });
    verb.add_flag("--forget", options.forget, "Take the strangers and their calibration out of the model")
        ->excludes(photos, rate);
}

} // namespace cli
