// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "window.hpp"

#include <iostream>
#include <thread>

namespace cli {

Window::Window()
{
#ifdef HAVE_OPENCV_HIGHGUI
    viewer_.emplace();
#else
    std::cerr
        << "This build of xface has no window; going on without one. -o FILE writes the video with names.\n";
#endif
}

void Window::show(const xfacekit::Frame& frame, bool live)
{
    if (!viewer_)
        return;
    constexpr std::chrono::seconds kPatience(5);
    const auto start = std::chrono::steady_clock::now();
    if (viewer_->awaitRequest(live ? std::chrono::seconds(0) : kPatience))
    {
        if (!live)
            waitUntilDue(frame.seconds);
        viewer_->send(frame.image);
    }
    else if (std::chrono::steady_clock::now() - start >
             kPatience / 2) // Sooner, it has ended, or a signal came
        giveUp();
}

bool Window::wasClosed()
{
    using State = platform::Viewer::State;
    const State state = viewer_ ? viewer_->state() : State::kOpen;
    if (state == State::kFailed)
        giveUp();
    return state == State::kClosedByUser;
}

/// A frame that is over a second early or late, such as the first of a recording, sets the pace anew.
void Window::waitUntilDue(double seconds)
{
    const std::chrono::duration<double> played(seconds);
    const auto now = std::chrono::steady_clock::now();
    if (std::chrono::abs(origin_ + played - now) > std::chrono::seconds(1))
        origin_ = now - played;
    std::this_thread::sleep_until(origin_ + played);
}

void Window::giveUp()
{
    viewer_.reset();
    std::cerr << "The display does not work; going on without a window.\n";
}

} // namespace cli
