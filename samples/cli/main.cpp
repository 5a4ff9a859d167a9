// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The command line of xface. Every option is declared here, the only file that includes CLI11.

#include "console.hpp"
#include "verbs.hpp"

#include <CLI/CLI.hpp>
#include <opencv2/core.hpp>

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

int run(int argc, char** argv)
{
    CLI::App app("Recognizes faces without pretrained weights.", "xface");
    app.set_version_flag("--version", "xface " XFACE_VERSION " (OpenCV " CV_VERSION ")");
    app.require_subcommand(1);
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
