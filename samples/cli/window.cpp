// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "window.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <iostream>
#include <thread>

extern char** environ; // NOLINT(readability-redundant-declaration): not every unistd.h declares it

namespace cli {
namespace {

constexpr int kPatienceMilliseconds = 5000;

void reportNoWindow()
{
    std::cerr << "The display does not work; going on without a window.\n";
}

} // namespace

bool Window::hasDisplay()
{
#ifdef __APPLE__
    return true;
#else
    const auto isSet = [](const char* value) { return value != nullptr && *value != '\0'; };
    return isSet(std::getenv("DISPLAY")) || isSet(std::getenv("WAYLAND_DISPLAY"));
#endif
}

Window::Window()
{
    // It stands beside this program. Where that is not known, the PATH is searched.
    std::error_code unknown;
    std::string program =
        std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("xface-window");
    char* const arguments[] = {program.data(), nullptr};
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    socket_ = ends[0];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&files, socket_);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    if (posix_spawnp(&process_, program.c_str(), &files, nullptr, arguments, environ) != 0)
    {
        process_ = 0;
        reportNoWindow();
    }
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
}

Window::~Window()
{
    end();
    close(socket_);
}

void Window::show(const xfacekit::Frame& frame, bool live)
{
    if (process_ == 0)
        return;
    pollfd asking = {socket_, POLLIN, 0};
    const int ready = poll(&asking, 1, live ? 0 : kPatienceMilliseconds);
    if (ready == 0 && !live)
    {
        end();
        reportNoWindow();
    }
    if (char request = 0; ready <= 0 || read(socket_, &request, 1) != 1)
        return;
    if (!live)
        waitUntilDue(frame.seconds);
    const cv::Mat image = frame.image.isContinuous() ? frame.image : frame.image.clone();
    const int size[2] = {image.rows, image.cols};
    if (send(size, sizeof size))
        send(image.data, image.total() * image.elemSize());
}

bool Window::wasClosed()
{
    if (int status = 0; process_ != 0 && waitpid(process_, &status, WNOHANG) == process_)
    {
        process_ = 0;
        closed_ = status == 0;
        if (!closed_)
            reportNoWindow();
    }
    return closed_;
}

bool Window::send(const void* bytes, size_t count) const
{
    for (size_t sent = 0; sent < count;)
    {
        const ssize_t more = write(socket_, static_cast<const char*>(bytes) + sent, count - sent);
        if (more <= 0)
            return false;
        sent += more;
    }
    return true;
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

void Window::end()
{
    if (process_ == 0)
        return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
    process_ = 0;
}

} // namespace cli
