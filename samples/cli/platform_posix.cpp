// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef _WIN32

#include "platform.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <climits>
#include <csignal>
#include <filesystem>

extern char** environ; // NOLINT(readability-redundant-declaration): not every unistd.h declares it

namespace cli::platform {
namespace {

std::atomic<bool> interrupted{false};

void interrupt(int signal)
{
    interrupted = true;
    std::signal(signal, signal == SIGINT ? SIG_DFL : interrupt);
}

/// Empty where it is not known.
std::filesystem::path thisProgram()
{
    std::error_code unknown;
#ifdef __APPLE__
    char file[PATH_MAX] = {};
    std::uint32_t size = sizeof file;
    _NSGetExecutablePath(file, &size);
    return std::filesystem::canonical(file, unknown);
#else
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
}

bool sendAll(int socket, const void* bytes, size_t count)
{
    for (size_t sent = 0; sent < count;)
    {
        const ssize_t more = write(socket, static_cast<const char*>(bytes) + sent, count - sent);
        if (more <= 0)
            return false;
        sent += more;
    }
    return true;
}

} // namespace

void prepareTerminal() {}

bool errorsGoToTerminal()
{
    return isatty(STDERR_FILENO) != 0;
}

const std::atomic<bool>& catchInterrupts()
{
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, interrupt) == SIG_IGN && signal == SIGHUP)
            std::signal(signal, SIG_IGN); // As nohup has left it
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return interrupted;
}

bool hasDisplay()
{
#ifdef __APPLE__
    return true;
#else
    const auto isSet = [](const char* value) { return value != nullptr && *value != '\0'; };
    return isSet(std::getenv("DISPLAY")) || isSet(std::getenv("WAYLAND_DISPLAY"));
#endif
}

/// The window is the program xface-window, since GUI toolkits end their process when the display is stale or goes away.
struct Viewer::Impl
{
    pid_t process = 0;
    int socket = -1;
    State state = State::kOpen;
};

Viewer::Viewer() : impl_(std::make_unique<Impl>())
{
    // It stands beside this program. Where that is not known, the PATH is searched.
    std::string program = thisProgram().replace_filename("xface-window");
    char* const arguments[] = {program.data(), nullptr};
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    impl_->socket = ends[0];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&files, impl_->socket);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    if (posix_spawnp(&impl_->process, program.c_str(), &files, nullptr, arguments, environ) != 0)
        impl_->state = State::kFailed;
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
}

Viewer::~Viewer()
{
    if (impl_->state == State::kOpen)
    {
        kill(impl_->process, SIGKILL);
        waitpid(impl_->process, nullptr, 0);
    }
    close(impl_->socket);
}

bool Viewer::awaitRequest(std::chrono::milliseconds patience)
{
    pollfd asking = {impl_->socket, POLLIN, 0};
    char request = 0;
    return poll(&asking, 1, static_cast<int>(patience.count())) > 0 && read(impl_->socket, &request, 1) == 1;
}

void Viewer::send(const cv::Mat& image)
{
    const cv::Mat whole = image.isContinuous() ? image : image.clone();
    const int size[2] = {whole.rows, whole.cols};
    if (sendAll(impl_->socket, size, sizeof size))
        sendAll(impl_->socket, whole.data, whole.total() * whole.elemSize());
}

Viewer::State Viewer::state()
{
    if (int status = 0;
        impl_->state == State::kOpen && waitpid(impl_->process, &status, WNOHANG) == impl_->process)
        impl_->state = status == 0 ? State::kClosedByUser : State::kFailed;
    return impl_->state;
}

} // namespace cli::platform

#endif
