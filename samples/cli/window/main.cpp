// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// xface-window, which `xface watch` starts. Its standard input is a socket. Each byte that it writes there asks
// for a frame: the rows and the columns as ints, then BGR pixels. It exits with 0 when the user closes it.

#include <opencv2/highgui.hpp>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

namespace {

constexpr const char* kWindow = "xface";
constexpr double kLargestWindow = 1000;
constexpr int kEscape = 27;

bool receive(void* bytes, size_t count)
{
    return recv(STDIN_FILENO, bytes, count, MSG_WAITALL) == static_cast<ssize_t>(count);
}

bool userWantsToStop()
{
    const int key = cv::waitKey(1);
    // A window system that cannot tell whether the window is visible answers -1.
    return key == kEscape || key == 'q' || cv::getWindowProperty(kWindow, cv::WND_PROP_VISIBLE) == 0;
}

} // namespace

int main()
{
    const rlimit noCoreDump = {0, 0}; // Qt aborts if it cannot reach the display
    setrlimit(RLIMIT_CORE, &noCoreDump);
    std::signal(SIGINT, SIG_IGN); // The watch gets Ctrl-C too, and ends this program

    cv::namedWindow(kWindow, cv::WINDOW_NORMAL | cv::WINDOW_KEEPRATIO);
    cv::Mat frame;
    while (write(STDIN_FILENO, "?", 1) == 1)
    {
        pollfd input = {STDIN_FILENO, POLLIN, 0};
        do
        {
            if (!frame.empty() && userWantsToStop())
                return 0;
        } while (poll(&input, 1, 50) == 0);

        int size[2] = {};
        if (!receive(size, sizeof size))
            break;
        if (frame.empty())
            cv::resizeWindow(kWindow, cv::Size2d(size[1], size[0]) *
                                          std::min(1.0, kLargestWindow / std::max(size[0], size[1])));
        frame.create(size[0], size[1], CV_8UC3);
        if (!receive(frame.data, frame.total() * frame.elemSize()))
            break;
        cv::imshow(kWindow, frame);
    }
    return 1;
}
