// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_PLATFORM_HPP
#define XFACE_CLI_PLATFORM_HPP

#include <opencv2/core.hpp>

#include <atomic>
#include <chrono>
#include <memory>

/// All that the command asks of the operating system. platform_posix.cpp and platform_win32.cpp implement it.
namespace cli::platform {

/// Makes the terminal show UTF-8 and obey escape sequences, until the program ends.
void prepareTerminal();

bool errorsGoToTerminal();

/// From now on a request to end the program only sets the flag that is returned, and a broken pipe or a limit on
/// the size of files is a failed write. A second Ctrl-C ends the program at once.
const std::atomic<bool>& catchInterrupts();

bool hasDisplay();

/// A window that runs beside the caller, and asks for one image after another.
class Viewer
{
public:
    enum class State
    {
        kOpen,
        kClosedByUser,
        kFailed
    };

    Viewer();
    ~Viewer();

    /// Returns whether it has asked for an image within that time.
    bool awaitRequest(std::chrono::milliseconds patience);

    /// Answers its request with a BGR image.
    void send(const cv::Mat& image);

    State state();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace cli::platform

#endif
