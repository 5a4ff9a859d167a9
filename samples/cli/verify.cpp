// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/result_table.hpp"

#include <iostream>

namespace cli {
namespace {

struct VerifyOptions
{
    ModelOptions model;
    std::string name;
    std::string photo;
};

ExitCode verify(const VerifyOptions& options)
{
    const xfacekit::PhotoRecognizer model = loadModel(options.model);
    if (!model.threshold())
        return kFailure; // loadModel() has said why
    const xfacekit::Match match = model.verify(model.finder().findInFile(options.photo), options.name);
    std::cout << printable(options.photo + (match.accepted ? " shows " : " does not show ") + match.nearest)
              << " (distance " << xfacekit::formatNumber(match.distance) << ")\n";
    return match.accepted ? kSuccess : kNoMatch;
}

} // namespace

void declareVerify(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "verify", "Check that a photo shows a certain person", verify);
    declareModel(verb, options.model);
    verb.add_option("NAME", options.name, "Whom the photo should show")->required();
    verb.add_option("PHOTO", options.photo, "The photo")->required();
}

} // namespace cli
