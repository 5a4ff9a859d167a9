// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// xface-window, which `xface watch` starts on POSIX systems.
// Its standard input is a socket. Each byte that it writes there asks
// for a frame: the rows and the columns as ints, then BGR pixels. It exits with 0 when the user closes it.

#include "view.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

namespace {

bool receive(void* bytes, size_t count)
{
    return recv(STDIN_FILENO, bytes, count, MSG_WAITALL) == static_cast<ssize_t>(count);
}

} // namespace

int main()
{
    const rlimit noCoreDump = {0, 0}; // Qt aborts if it cannot reach the display
    setrlimit(RLIMIT_CORE, &noCoreDump);
    std::signal(SIGINT, SIG_IGN); // The watch gets Ctrl-C too, and ends this program

    cli::View view;
    cv::Mat frame;
    while (write(STDIN_FILENO, "?", 1) == 1)
    {
        pollfd input = {STDIN_FILENO, POLLIN, 0};
        do
        {
            if (view.userWantsToStop())
                return 0;
        } while (poll(&input, 1, 50) == 0);

        int size[2] = {};
        if (!receive(size, sizeof size))
            break;
        frame.create(size[0], size[1], CV_8UC3);
        if (!receive(frame.data, frame.total() * frame.elemSize()))
            break;
        view.show(frame);
    }
    return 1;
}
