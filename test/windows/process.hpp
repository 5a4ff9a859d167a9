// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_WINDOWS_PROCESS_HPP
#define XFACE_TEST_WINDOWS_PROCESS_HPP

#include "kit/scenes.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <xfacekit/utf8_path.hpp>

#include <windows.h>

namespace scenes {

/// A program of this build, which writes all its output to a file. It is killed if it outlives this.
class Process
{
public:
    /// Takes a command line in UTF-8.
    explicit Process(const std::string& line)
    {
        SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
        STARTUPINFOW start = {};
        start.cb = sizeof start;
        start.dwFlags = STARTF_USESTDHANDLES;
        start.hStdOutput = start.hStdError =
            CreateFileW(log_.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited,
                        CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
        std::wstring wide = xfacekit::utf8Path(line).native();
        // Windows looks for the program in this one's folder first.
        EXPECT_TRUE(
            CreateProcessW(nullptr, wide.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &ids_))
            << line;
        CloseHandle(start.hStdOutput);
        CloseHandle(ids_.hThread);
    }

    ~Process()
    {
        kill();
        CloseHandle(ids_.hProcess);
        DeleteFileW(log_.c_str());
    }

    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Returns the exit code, or STILL_ACTIVE.
    int wait(DWORD milliseconds = INFINITE) const
    {
        DWORD code = ~0U;
        WaitForSingleObject(ids_.hProcess, milliseconds);
        GetExitCodeProcess(ids_.hProcess, &code);
        return static_cast<int>(code);
    }

    void kill() const
    {
        TerminateProcess(ids_.hProcess, 9);
        wait();
    }

    /// What it has printed so far, without carriage returns.
    std::string output() const
    {
        std::ostringstream text;
        text << std::ifstream(log_).rdbuf();
        return text.str();
    }

    /// Waits until it has printed something.
    void awaitOutput() const
    {
        while (output().empty())
            ASSERT_EQ(wait(1), static_cast<int>(STILL_ACTIVE));
    }

private:
    fs::path log_ = fs::temp_directory_path() / ("xface-output-" + std::to_string(std::random_device()()));
    PROCESS_INFORMATION ids_ = {};
};

} // namespace scenes

#endif
