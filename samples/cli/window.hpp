// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_WINDOW_HPP
#define XFACE_CLI_WINDOW_HPP

#include "xfacekit/video_source.hpp"

#include <chrono>

namespace cli {

/// Shows frames through the program xface-window. GUI toolkits end their process when the display is stale or
/// goes away, so the watch keeps them out of its own, and goes on without the window.
class Window
{
public:
    static bool hasDisplay();

    Window();
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Waits until a recording's frame is due. Leaves out a live frame for which the window is not ready.
    void show(const xfacekit::Frame& frame, bool live);

    /// Whether the user has closed it, or pressed Escape or Q.
    bool wasClosed();

private:
    bool send(const void* bytes, size_t count) const;
    void waitUntilDue(double seconds);
    void end();

    int process_ = 0;
    int socket_ = -1;
    bool closed_ = false;
    std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>> origin_;
};

} // namespace cli

#endif
