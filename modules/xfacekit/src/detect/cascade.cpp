// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "cascade.hpp"

#include "../platform.hpp"
#include "cascade_kernel.simd.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/xface/detail/cpu.hpp>
#include <opencv2/xface/detail/thread_memory.hpp>

#include <cfloat>
#include <cstdlib>
#include <filesystem>

namespace xfacekit {

// clang-format off
namespace opt_AVX512_SKX { extern const CascadeKernel kKernel; }
namespace opt_AVX2 { extern const CascadeKernel kKernel; }
namespace opt_SSE4_1 { extern const CascadeKernel kKernel; }
// clang-format on

namespace {

/// A window's own integral image.
constexpr int kOwnStep = kWindow + 1;
constexpr int kOwnArea = kOwnStep * kOwnStep;

/// What OpenCV takes off each stage's threshold.
constexpr float kThresholdTolerance = 1e-5F;

/// An image is scanned in tiles that stay in the cache: this many windows across and down.
constexpr int kTileWindows = 128;
constexpr int kTileSide = 2 * (kTileWindows - 1) + kWindow;
constexpr int kHalfRow = kTileWindows + kMostLanes;

void demand(bool condition)
{
    if (!condition)
        CV_Error(cv::Error::StsParseError, "it is not a Haar cascade with a window of 20x20");
}

/// Reads "x y width height weight" into the corners, and returns the weight.
int readRectangle(const cv::FileNode& node, bool tilted, Corners& corners)
{
    const int x = node[0];
    const int y = node[1];
    const cv::Point across(node[2], tilted ? static_cast<int>(node[2]) : 0);
    const cv::Point down(tilted ? -static_cast<int>(node[3]) : 0, node[3]);
    int* corner = corners;
    for (const cv::Point offset : {cv::Point(), across, down, across + down})
    {
        const cv::Point point = cv::Point(x, y) + offset;
        demand(point.inside({0, 0, kOwnStep, kOwnStep}));
        *corner++ = (tilted ? kOwnArea : 0) + point.y * kOwnStep + point.x;
    }
    return node[4];
}

HaarNode readFeature(const cv::FileNode& feature)
{
    const cv::FileNode rectangles = feature["rects"];
    const bool tilted = static_cast<int>(feature["tilted"]) != 0;
    HaarNode node{};
    demand(rectangles.size() >= 2 && readRectangle(rectangles[0], tilted, node.whole) == -1);
    node.weight = readRectangle(rectangles[1], tilted, node.part);
    node.hasSecondPart = rectangles.size() > 2;
    demand(!node.hasSecondPart || readRectangle(rectangles[2], tilted, node.secondPart) == node.weight);
    return node;
}

void negateFeature(HaarNode& node)
{
    for (int* corners : {node.whole, node.part, node.secondPart})
    {
        std::swap(corners[0], corners[1]);
        std::swap(corners[2], corners[3]);
    }
}

/// Each node of a tree is "below above feature threshold". A branch is the next node, or a leaf's index negated.
void readTree(const cv::FileNode& tree, const std::vector<HaarNode>& features, Cascade& cascade)
{
    std::vector<cv::Vec4f> splits;
    std::vector<float> leaves;
    tree["internalNodes"] >> splits;
    tree["leafValues"] >> leaves;
    demand(!splits.empty());
    const auto leaf = [&](float branch) {
        demand(branch <= 0 && -branch < static_cast<float>(leaves.size()));
        return leaves[cvRound(-branch)];
    };
    for (auto split = splits.rbegin(); split != splits.rend(); ++split)
    {
        const auto [below, above, feature, threshold] = split->val;
        demand(feature >= 0 && feature < static_cast<float>(features.size()));
        HaarNode& node = cascade.nodes.emplace_back(features[cvRound(feature)]);
        node.vote = leaf(below <= 0 ? below : above);
        node.otherVote = leaf(splits.back()[1]);
        node.threshold = threshold;
        if (below > 0) // x >= t is -x < the float after -t
        {
            negateFeature(node);
            node.threshold = std::nextafter(-threshold, FLT_MAX);
        }
    }
    cascade.nodes.back().endsTree = true;
}

Cascade readCascade(const cv::FileNode& root)
{
    demand(root["featureType"].string() == "HAAR" &&
           cv::Size(root["width"], root["height"]) == cv::Size(kWindow, kWindow));
    Cascade cascade;
    std::vector<HaarNode> features;
    for (const cv::FileNode& feature : root["features"])
    {
        features.push_back(readFeature(feature));
        cascade.hasTiltedFeatures |= features.back().whole[0] >= kOwnArea;
    }
    for (const cv::FileNode& stage : root["stages"])
    {
        const size_t before = cascade.nodes.size();
        for (const cv::FileNode& tree : stage["weakClassifiers"])
            readTree(tree, features, cascade);
        cascade.stages.push_back({static_cast<int>(cascade.nodes.size() - before),
                                  static_cast<float>(stage["stageThreshold"]) - kThresholdTolerance, 0, 0});
    }
    demand(!cascade.stages.empty());
    return cascade;
}

/// A tile's integral image has a row's even columns and then its odd ones, so that windows two pixels apart are
/// neighbours in memory.
int tileAddress(int x, int y, bool /*tilted*/ = false)
{
    return (2 * y + x % 2) * kHalfRow + x / 2;
}

/// Fills the integral images from their second row on, and the squares in odd columns alone, where they are read.
void integrateTile(const cv::Mat& tile, int* sums, int* squares)
{
    constexpr int kRow = 2 * kHalfRow;
    const int pairs = tile.cols / 2;
    for (int y = 0; y < tile.rows; ++y, sums += kRow, squares += kRow)
    {
        const uchar* pixels = tile.ptr(y);
        int sum = 0;
        unsigned squared = 0; // May wrap around
        for (int pair = 0; pair < pairs; ++pair)
        {
            const int first = pixels[2 * pair];
            const int second = pixels[2 * pair + 1];
            const int odd = kHalfRow + pair;
            sums[kRow + odd] = sums[odd] + (sum += first);
            sums[kRow + pair + 1] = sums[pair + 1] + (sum += second);
            squares[kRow + odd] = static_cast<int>(squares[odd] + (squared += first * first));
            squared += second * second;
        }
    }
}

} // namespace

const std::vector<CascadeKernel>& cascadeKernels()
{
    static const std::vector<CascadeKernel> supported = [] {
        std::vector<CascadeKernel> kernels;
#if CV_TRY_AVX512_SKX
        if (cv::face::detail::canRunKernels(CV_CPU_AVX512_SKX))
            kernels.push_back(opt_AVX512_SKX::kKernel);
        if (cv::face::detail::canRunKernels(CV_CPU_AVX2))
            kernels.push_back(opt_AVX2::kKernel);
        if (cv::face::detail::canRunKernels(CV_CPU_SSE4_1))
            kernels.push_back(opt_SSE4_1::kKernel);
#endif
        kernels.push_back(cpu_baseline::kKernel);
        return kernels;
    }();
    return supported;
}

std::string cascadeFile(const std::string& name)
{
    const char* chosen = std::getenv("XFACE_HAAR_CASCADES"); // NOLINT(concurrency-mt-unsafe): only read
    // A relative folder is that of a package which carries its own cascades.
    const std::filesystem::path built = utf8Path(XFACE_HAAR_CASCADES);
    const std::filesystem::path usual =
        built.has_root_directory() ? built : platform::libraryFolder() / built;
    return ((chosen != nullptr ? utf8Path(chosen) : usual) / name).string();
}

Cascade Cascade::read(const std::string& file)
{
    try
    {
        if (std::error_code ignored; !std::filesystem::is_regular_file(utf8Path(file), ignored))
            CV_Error(cv::Error::StsObjectNotFound, "it is missing");
        return readCascade(cv::FileStorage(file, cv::FileStorage::READ).getFirstTopLevelNode());
    }
    catch (const cv::Exception& error)
    {
        CV_Error(
            error.code,
            "cannot load " + file + ": " + error.err +
                "; install OpenCV's data files (opencv-data), or set XFACE_HAAR_CASCADES to their folder");
    }
}

Cascade Cascade::softened(const Softness& softness) const
{
    Cascade soft = *this;
    soft.stages.resize(std::min<size_t>(stages.size(), softness.stages));
    float floor = softness.firstFloor;
    for (HaarStage& stage : soft.stages)
    {
        stage.leastMargin = -softness.leniency;
        stage.leastScore = floor;
        floor += softness.floorRise;
    }
    return soft;
}

Scanner::Scanner(Cascade cascade, const std::function<int(int, int, bool)>& address, CascadeKernel kernel)
    : cascade_(std::move(cascade)),
      inner_{address(1, 1, false), address(kWindow - 1, 1, false), address(1, kWindow - 1, false),
             address(kWindow - 1, kWindow - 1, false)},
      kernel_(kernel)
{
    for (HaarNode& node : cascade_.nodes)
        for (Corners* corners : {&node.whole, &node.part, &node.secondPart})
            for (int& corner : *corners)
                corner = address(corner % kOwnStep, corner % kOwnArea / kOwnStep, corner >= kOwnArea);
}

std::vector<AcceptedWindow> Scanner::judge(const WindowGrid& grid) const
{
    const CascadeCode code{cascade_.stages.data(),
                           static_cast<int>(cascade_.stages.size()),
                           cascade_.nodes.data(),
                           {inner_[0], inner_[1], inner_[2], inner_[3]}};
    cv::AutoBuffer<AcceptedWindow> accepted(grid.rows * grid.columns);
    std::vector<AcceptedWindow> windows(accepted.data(), kernel_.judge(code, grid, accepted.data()));
    for (AcceptedWindow& window : windows)
        window.score = std::max(window.score - cascade_.stages.back().leastScore, kThresholdTolerance);
    return windows;
}

ImageScanner::ImageScanner(Cascade cascade, CascadeKernel kernel)
    : Scanner(std::move(cascade), tileAddress, kernel)
{
    CV_Assert(!hasTiltedFeatures());
}

/// Sixteen lanes are slower than eight here: every load spans two cache lines, and one survivor keeps more busy.
CascadeKernel ImageScanner::fastestKernel()
{
    return *std::find_if(cascadeKernels().begin(), cascadeKernels().end() - 1,
                         [](const CascadeKernel& kernel) { return kernel.lanes <= 8; });
}

std::vector<Window> ImageScanner::scan(const cv::Mat& grey, float leastDeviation) const
{
    thread_local auto& integrals =
        cv::face::detail::newForThread<cv::Mat1i>(cv::Mat1i::zeros(2, tileAddress(0, kTileSide + 1)));
    int* sums = integrals[0];
    int* squares = integrals[1];
    std::vector<Window> windows;
    for (int top = 0; top + kWindow <= grey.rows; top += 2 * kTileWindows)
    {
        for (int left = 0; left + kWindow <= grey.cols; left += 2 * kTileWindows)
        {
            const cv::Mat tile = grey(cv::Rect(left, top, kTileSide, kTileSide) & cv::Rect({}, grey.size()));
            integrateTile(tile, sums, squares);
            const cv::Size count = (tile.size() - cv::Size(kWindow, kWindow)) / 2 + cv::Size(1, 1);
            for (const auto [row, column, score] :
                 judge({sums, squares, count.height, count.width, tileAddress(0, 2), leastDeviation}))
                windows.push_back({{left + 2 * column, top + 2 * row}, 0, score});
        }
    }
    return windows;
}

StackScanner::StackScanner(Cascade cascade, int side, CascadeKernel kernel)
    : Scanner(
          std::move(cascade),
          [step = side + 1](int x, int y, bool tilted) {
              return ((tilted ? y + step : y) * step + x) * kMostLanes;
          },
          kernel),
      side_(side)
{
}

std::vector<Window> StackScanner::scan(const cv::Mat& stack, float leastDeviation) const
{
    CV_Assert(stack.size() == cv::Size(side_, side_) && stack.type() == CV_8UC(kMostLanes));
    const int step = side_ + 1;
    const cv::Mat integrals(3 * step, step, CV_32SC(kMostLanes));
    const cv::Mat sums = integrals.rowRange(0, step);
    const cv::Mat tilted = integrals.rowRange(step, 2 * step);
    const cv::Mat squares = integrals.rowRange(2 * step, 3 * step);
    if (hasTiltedFeatures())
        cv::integral(stack, sums, squares, tilted, CV_32S, CV_32S);
    else
        cv::integral(stack, sums, squares, CV_32S, CV_32S);

    std::vector<Window> windows;
    const int places = side_ - kWindow + 1;
    for (const auto [row, column, score] : judge({sums.ptr<int>(), squares.ptr<int>(), places,
                                                  places * kMostLanes, step * kMostLanes, leastDeviation}))
        windows.push_back({{column / kMostLanes, row}, column % kMostLanes, score});
    return windows;
}

} // namespace xfacekit
