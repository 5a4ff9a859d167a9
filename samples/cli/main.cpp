// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The command line of xface. Each verb declares its options in its own file.

#include "console.hpp"
#include "platform.hpp"
#include "verbs.hpp"
#include "xfacekit/video_source.hpp"

#include <opencv2/core/utils/logger.hpp>

#include <iostream>

namespace cli {
namespace {

/// Only these verbs know to keep an address's password out of their messages.
void refuseNeedlessAddresses(const std::vector<std::string>& arguments)
{
    if (arguments.empty() || arguments[0] == "watch" || arguments[0] == "add" || arguments[0] == "calibrate")
        return;
    for (const std::string& argument : arguments)
        if (argument.contains("://") && xfacekit::withoutSecrets(argument) != argument)
            throw CLI::ValidationError("Only watch, add and calibrate take a stream's address");
}

int run(int argc, char** argv)
{
    CLI::App app("Recognizes faces with nothing to download.", "xface");
    app.set_version_flag("--version", "xface " XFACE_VERSION " (OpenCV " CV_VERSION ")");
    app.footer("Exit codes: 0 done, 1 failed, 2 wrong usage, 3 not that person (verify), 4 some input "
               "damaged or unread");
    app.require_subcommand(0, 1);
    app.callback([&] {
        std::cerr << app.help();
        throw CLI::RuntimeError(kBadUsage);
    });
    declareTrain(app);
    declareAdd(app);
    declareRemove(app);
    declareCalibrate(app);
    declareInfo(app);
    declareIdentify(app);
    declareVerify(app);
    declareWatch(app);
    declareAttendance(app);
    declareSynthesize(app);
    declareEvaluate(app);
    declareBenchmark(app);
    declareReproduce(app);
    try
    {
        refuseNeedlessAddresses({argv + 1, argv + argc});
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
    cli::platform::prepareTerminal();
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
