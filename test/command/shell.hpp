// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_SHELL_HPP
#define XFACE_TEST_SHELL_HPP

#include "kit/scenes.hpp"

#include <sys/wait.h>

namespace scenes {

struct Outcome
{
    int code = 0;
    std::string out;
    std::string err;
};

/// Runs a shell line with the programs of this build on its path.
inline Outcome shell(const std::string& line)
{
    const int status = std::system(
        ("unset DISPLAY WAYLAND_DISPLAY; PATH='" XFACE_BIN "':$PATH; (" + line + ") >.out 2>.err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readBytes(".out"), readBytes(".err")};
}

inline std::string output(const std::string& line)
{
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.code, 0) << line << '\n' << outcome.err;
    return outcome.out;
}

inline void expectRefusal(const std::string& line, int code, const std::string& cause)
{
    const Outcome outcome = shell(line);
    EXPECT_EQ(outcome.code, code) << line;
    EXPECT_TRUE(contains(outcome.err, cause)) << line;
}

} // namespace scenes

#endif
