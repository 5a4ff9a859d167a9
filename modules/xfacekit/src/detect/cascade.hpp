// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_CASCADE_HPP
#define XFACEKIT_CASCADE_HPP

#include "cascade_kernel.hpp"

#include <opencv2/core.hpp>

#include <functional>
#include <string>
#include <vector>

namespace xfacekit {

/// The kernels that this CPU can run, best first. OPENCV_CPU_DISABLE is honoured.
const std::vector<CascadeKernel>& cascadeKernels();

/// The path of one of OpenCV's cascade files.
std::string cascadeFile(const std::string& name);

/// What a window must reach in a soft cascade (Bourdev and Brandt, 2005). Its score sums its margins so far.
struct Softness
{
    int stages;       ///< The rest are left out
    float leniency;   ///< How far a margin may be below 0
    float firstFloor; ///< The least score after the first stage
    float floorRise;  ///< For each further stage
};

/// One of OpenCV's Haar cascades. As read, it accepts the windows that cv::CascadeClassifier accepts.
struct Cascade
{
    /// Throws unless the file holds a Haar cascade with a window of 20x20.
    static Cascade read(const std::string& file);

    Cascade softened(const Softness& softness) const;

    std::vector<HaarStage> stages;
    std::vector<HaarNode> nodes; ///< Addressed to a window's own integral image, with the tilted one after it
    bool hasTiltedFeatures = false;
};

struct Window
{
    cv::Point corner;
    int image = 0;   ///< In a stack
    float score = 0; ///< How far the sum of its margins ends above the last stage's least score; never 0
};

/// Runs a cascade on integral images of one layout.
class Scanner
{
protected:
    /// `address` gives the place of an integral image's value. The tilted one's rows follow the upright one's.
    Scanner(Cascade cascade, const std::function<int(int x, int y, bool tilted)>& address,
            CascadeKernel kernel);

    std::vector<AcceptedWindow> judge(const WindowGrid& grid) const;

    bool hasTiltedFeatures() const { return cascade_.hasTiltedFeatures; }

private:
    Cascade cascade_;
    Corners inner_;
    CascadeKernel kernel_;
};

/// Judges the windows at every second column and row of an image. A vector holds neighbours in a row.
class ImageScanner : Scanner
{
public:
    /// The cascade must have no tilted features.
    explicit ImageScanner(Cascade cascade, CascadeKernel kernel = fastestKernel());

    std::vector<Window> scan(const cv::Mat& grey, float leastDeviation) const;

private:
    static CascadeKernel fastestKernel();
};

/// Judges every window in a stack of small views of one thing. A vector holds the same window of each view,
/// so that its lanes tend to pass or fail together.
class StackScanner : Scanner
{
public:
    /// For stacks of kMostLanes images, each `side` pixels square.
    StackScanner(Cascade cascade, int side, CascadeKernel kernel = cascadeKernels().front());

    int side() const { return side_; }

    /// `stack` has an image in each channel.
    std::vector<Window> scan(const cv::Mat& stack, float leastDeviation) const;

private:
    int side_;
};

} // namespace xfacekit

#endif
