// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_WINDOW_HPP
#define XFACE_CLI_WINDOW_HPP

#include "platform.hpp"
#include "xfacekit/video_source.hpp"

#include <chrono>
#include <optional>

namespace cli {

/// Shows frames at their pace. Where there can be no window, it says so, and the watch goes on without one.
class Window
{
public:
    Window();

    /// Waits until a recording's frame is due. Leaves out a live frame for which the window is not ready.
    void show(const xfacekit::Frame& frame, bool live);

    /// Whether the user has closed it, or pressed Escape or Q.
    bool wasClosed();

private:
    void waitUntilDue(double seconds);
    void giveUp();

    std::optional<platform::Viewer> viewer_;
    std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>> origin_;
};

} // namespace cli

#endif
