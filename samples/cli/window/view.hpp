// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_CLI_WINDOW_VIEW_HPP
#define XFACE_CLI_WINDOW_VIEW_HPP

#include <opencv2/highgui.hpp>

#include <algorithm>

namespace cli {

/// The window itself. One thread makes it and uses it.
class View
{
public:
    View() { cv::namedWindow(kName, cv::WINDOW_NORMAL | cv::WINDOW_KEEPRATIO); }

    void show(const cv::Mat& image)
    {
        if (!begun_)
            cv::resizeWindow(kName, cv::Size2d(image.size()) *
                                        std::min(1.0, kLargestSide / std::max(image.rows, image.cols)));
        begun_ = true;
        cv::imshow(kName, image);
    }

    /// Also lets the window handle its events.
    bool userWantsToStop() const
    {
        if (!begun_)
            return false;
        const int key = cv::waitKey(1);
        // A window system that cannot tell whether the window is visible answers -1.
        return key == kEscape || key == 'q' || cv::getWindowProperty(kName, cv::WND_PROP_VISIBLE) == 0;
    }

private:
    static constexpr const char* kName = "xface";
    static constexpr double kLargestSide = 1000;
    static constexpr int kEscape = 27;

    bool begun_ = false;
};

} // namespace cli

#endif
