// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/synthetic.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/imgcodecs.hpp>

#include <filesystem>
#include <iostream>

namespace cli {
namespace {

struct SynthesizeOptions
{
    std::string folder;
    int people = 40;
    int photos = 10;
};

ExitCode synthesize(const SynthesizeOptions& options)
{
    namespace fs = std::filesystem;
    if (fs::exists(xfacekit::utf8Path(options.folder)) && !fs::is_empty(xfacekit::utf8Path(options.folder)))
        CV_Error(cv::Error::StsBadArg, options.folder + " is not empty");

    ProgressBar bar("Drawing");
    for (int person = 0; person < options.people; ++person)
    {
        const fs::path folder = xfacekit::utf8Path(options.folder) / cv::format("person_%05d", person);
        fs::create_directories(folder);
        for (int photo = 0; photo < options.photos; ++photo)
        {
            const std::string file = (folder / cv::format("%03d.png", photo)).string();
            if (!cv::imwrite(file, xfacekit::syntheticFace(person, photo)))
                CV_Error(cv::Error::StsError, "cannot write " + file);
        }
        bar.show(static_cast<double>(person + 1) / options.people);
    }
    bar.erase();
    std::cout << "Drew "
              << photosOfPeople(static_cast<size_t>(options.people) * options.photos, options.people)
              << ", all synthetic, in " << printable(options.folder) << '\n';
    return kSuccess;
}

} // namespace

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

} // namespace cli
