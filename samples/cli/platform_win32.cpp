// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifdef _WIN32

#include "platform.hpp"

#ifdef HAVE_OPENCV_HIGHGUI
#include "window/view.hpp"
#endif

#include <windows.h>

#include <condition_variable>
#include <iostream>
#include <mutex>
#include <thread>
#include <utility>

#ifdef __MINGW32__
// The shells of Windows leave wildcards to the program. With MSVC, linking setargv.obj does this.
extern "C"
{
    int _dowildcard = -1;
}
#endif

namespace cli::platform {
namespace {

std::atomic<bool> interrupted{false};

/// Runs on a thread of its own.
BOOL WINAPI interrupt(DWORD event)
{
    const bool first = !interrupted.exchange(true);
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return first;
    // The console is being closed. Windows ends the program when this returns, or else after some seconds.
    Sleep(INFINITE);
    return TRUE;
}

/// While it lives, a stream that goes to a console writes UTF-16 there, and escape sequences are obeyed.
/// The C library would hand the console UTF-8 a byte at a time, in whatever code page it has.
class Console : public std::streambuf
{
public:
    Console(std::ostream& stream, DWORD device) : stream_(stream), handle_(GetStdHandle(device))
    {
        if (!GetConsoleMode(handle_, &mode_))
            return;
        SetConsoleMode(handle_, mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        replaced_ = stream.rdbuf(this);
    }

    ~Console() override
    {
        if (replaced_ == nullptr)
            return;
        stream_.rdbuf(replaced_);
        SetConsoleMode(handle_, mode_);
    }

protected:
    /// Takes whole characters.
    std::streamsize xsputn(const char* text, std::streamsize count) override
    {
        const auto size = static_cast<int>(count);
        std::wstring wide(size, L'\0');
        const int length = MultiByteToWideChar(CP_UTF8, 0, text, size, wide.data(), size);
        DWORD written = 0;
        return WriteConsoleW(handle_, wide.data(), length, &written, nullptr) ? count : 0;
    }

    int_type overflow(int_type letter) override
    {
        const char byte = traits_type::to_char_type(letter);
        const bool done = letter == traits_type::eof() || xsputn(&byte, 1) == 1;
        return done ? traits_type::not_eof(letter) : traits_type::eof();
    }

private:
    std::ostream& stream_;
    HANDLE handle_;
    DWORD mode_ = 0;
    std::streambuf* replaced_ = nullptr;
};

} // namespace

void prepareTerminal()
{
    static Console output(std::cout, STD_OUTPUT_HANDLE);
    static Console errors(std::cerr, STD_ERROR_HANDLE);
}

bool errorsGoToTerminal()
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

const std::atomic<bool>& catchInterrupts()
{
    SetConsoleCtrlHandler(interrupt, TRUE);
    return interrupted;
}

bool hasDisplay()
{
    return true;
}

/// The window has a thread, which handles its messages while the caller waits for a camera.
struct Viewer::Impl
{
    std::mutex mutex;
    std::condition_variable changed;
    cv::Mat waiting; ///< While it is empty, the window asks for an image
    std::atomic<State> state{State::kOpen};
    std::atomic<bool> ending{false};
    std::thread thread;

    cv::Mat takeImage()
    {
        std::unique_lock lock(mutex);
        changed.wait_for(lock, std::chrono::milliseconds(20), [&] { return !waiting.empty(); });
        changed.notify_all();
        return std::exchange(waiting, cv::Mat());
    }

    State run()
    {
#ifdef HAVE_OPENCV_HIGHGUI
        try
        {
            View view;
            while (!ending && !view.userWantsToStop())
                if (const cv::Mat image = takeImage(); !image.empty())
                    view.show(image);
            return State::kClosedByUser;
        }
        catch (const cv::Exception&)
        {
            // The caller goes on without a window.
        }
#endif
        return State::kFailed;
    }
};

Viewer::Viewer() : impl_(std::make_unique<Impl>())
{
    impl_->thread = std::thread([impl = impl_.get()] {
        const State end = impl->run();
        const std::lock_guard lock(impl->mutex);
        impl->state = end;
        impl->changed.notify_all();
    });
}

Viewer::~Viewer()
{
    impl_->ending = true;
    impl_->thread.join();
}

bool Viewer::awaitRequest(std::chrono::milliseconds patience)
{
    std::unique_lock lock(impl_->mutex);
    impl_->changed.wait_for(lock, patience,
                            [&] { return impl_->waiting.empty() || state() != State::kOpen; });
    return impl_->waiting.empty();
}

void Viewer::send(const cv::Mat& image)
{
    const std::lock_guard lock(impl_->mutex);
    impl_->waiting = image.clone();
    impl_->changed.notify_all();
}

Viewer::State Viewer::state()
{
    return impl_->state;
}

} // namespace cli::platform

#endif
