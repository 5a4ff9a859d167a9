// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "annotate.hpp"
#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/photo_file.hpp"
#include "xfacekit/result_table.hpp"
#include "xfacekit/utf8_path.hpp"

#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/xface/detail/files.hpp>

#include <filesystem>
#include <iostream>
#include <map>

namespace cli {
namespace {

struct IdentifyOptions
{
    ModelOptions model;
    std::vector<std::string> photos;
    bool json = false;
    std::string annotate;
};

namespace fs = std::filesystem;

void printJson(const xfacekit::IdentifiedFile& answer)
{
    using Json = nlohmann::ordered_json;
    Json line = {{"file", answer.file}, {"faces", Json::array()}};
    for (const xfacekit::Match& face : answer.faces)
        line["faces"].push_back({{"name", face.accepted ? Json(face.nearest) : Json()},
                                 {"nearest", face.nearest},
                                 {"distance", face.distance},
                                 {"box", {face.box.x, face.box.y, face.box.width, face.box.height}}});
    if (!answer.error.empty())
        line["error"] = answer.error;
    std::cout << printable(line.dump(-1, ' ', false, Json::error_handler_t::replace)) << '\n';
}

void printText(const xfacekit::IdentifiedFile& answer)
{
    if (answer.faces.empty() && answer.error.empty())
        std::cout << printable(answer.file) << ": no face found\n";
    for (const xfacekit::Match& face : answer.faces)
    {
        const std::string who =
            face.accepted ? face.nearest + " (" : "unknown (nearest " + face.nearest + ", ";
        std::cout << printable(answer.file + ": " + who) << "distance "
                  << xfacekit::formatNumber(face.distance) << ")\n";
    }
}

/// Replaces no file, since photos from different folders share names and the folder may hold the originals.
void saveAnnotated(const xfacekit::IdentifiedFile& answer, const fs::path& folder,
                   std::map<std::string, int>& copiesByStem)
{
    cv::Mat image = xfacekit::readColourPhoto(answer.file);
    annotate(image, answer.faces);
    std::vector<uchar> jpeg;
    cv::imencode(".jpg", image, jpeg);
    const std::string stem = xfacekit::utf8Path(answer.file).stem().string();
    fs::path file;
    do
    {
        const int copy = ++copiesByStem[stem];
        file = folder / xfacekit::utf8Path(stem + (copy > 1 ? '-' + std::to_string(copy) : "") + ".jpg");
    } while (fs::exists(fs::symlink_status(file)));
    cv::face::detail::writePrivateFile(file.string(), {jpeg.begin(), jpeg.end()}, false);
}

ExitCode identify(const IdentifyOptions& options)
{
    const xfacekit::PhotoRecognizer model = loadModel(options.model);
    const std::vector<std::string> files = xfacekit::expandFolders(options.photos);
    if (files.empty())
        CV_Error(cv::Error::StsBadArg, options.photos.front() + " holds no photos");
    if (!options.annotate.empty())
        cv::face::detail::createPrivateFolders(options.annotate);

    ProgressBar bar("Identifying");
    size_t done = 0;
    size_t unread = 0;
    bool anyNamed = false;
    std::map<std::string, int> copiesByStem;
    model.identifyFiles(files, [&](const xfacekit::IdentifiedFile& answer) {
        bar.erase();
        (options.json ? printJson : printText)(answer);
        anyNamed |= !answer.faces.empty() && answer.faces[0].accepted;
        if (!answer.error.empty())
        {
            reportSkipped({{answer.file, answer.error}});
            ++unread;
        }
        else if (!options.annotate.empty())
            saveAnnotated(answer, xfacekit::utf8Path(options.annotate), copiesByStem);
        bar.show(static_cast<double>(++done) / static_cast<double>(files.size()));
    });
    bar.erase();
    if (unread < files.size() && !anyNamed && model.finder().options().cropped &&
        !xfacekit::looksCropped(xfacekit::listPhotosOf("anyone", files)))
        std::cerr << "These look like whole photos, but the model takes cropped faces. Train it without "
                     "--cropped.\n";
    return unread == 0 ? kSuccess : kUnreadPhotos;
}

} // namespace

void declareIdentify(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "identify", "Name the faces in photos", identify);
    declareModel(verb, options.model);
    verb.add_option("PHOTO", options.photos, "Photos, or folders of them")->required();
    verb.add_flag("--json", options.json, "Print one JSON object for each photo");
    verb.add_option("--annotate", options.annotate, "Save each photo in this folder, with boxes and names")
        ->type_name("DIR");
}

} // namespace cli
