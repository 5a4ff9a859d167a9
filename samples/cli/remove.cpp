// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "console.hpp"
#include "verbs.hpp"
#include "xfacekit/model_file.hpp"

#include <iostream>

namespace cli {
namespace {

struct RemoveOptions
{
    std::string model;
    std::string name;
    std::string network;
};

ExitCode remove(const RemoveOptions& options)
{
    const xfacekit::Person person =
        xfacekit::removeFromModelFile(options.model, options.name, options.network);
    std::cout << printable("Removed " + person.name + " (" + counted(person.photos, "photo", "photos") +
                           ") from " + options.model)
              << '\n';
    return kSuccess;
}

} // namespace

void declareRemove(CLI::App& app)
{
    auto [verb, options] = addVerb(app, "remove", "Take a person out of a model", remove);
    verb.add_option("MODEL", options.model, "The model file")->required();
    verb.add_option("NAME", options.name, "The person, as info lists them")->required();
    declareMovedNetwork(verb, options.network);
}

} // namespace cli
