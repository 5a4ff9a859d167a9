// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The fused kernels against the same features from cv::filter2D.

#include "cases.hpp"
#include "extract/pcanet/network.hpp"
#include "input/working_crop.hpp"

#include <benchmark/benchmark.h>
#include <opencv2/imgproc.hpp>
#include <xfacekit/synthetic.hpp>

namespace perf {
namespace {

using namespace cv;
using xface::Network;

constexpr int kSide = 64;
constexpr int kBlock = 8;
constexpr int kFilters = 8;
constexpr int kBins = 1 << kFilters;

Mat cropOf(int person)
{
    return xface::makeWorkingCrop(xfacekit::syntheticFace(person, 0), Size(kSide, kSide));
}

Network classicNetwork(bool separable)
{
    face::NetworkParams params = face::NetworkParams::paper(Size(kSide, kSide), kBlock);
    params.paperFilters = false;
    params.firstFilters = kFilters;
    params.secondFilters = kFilters;
    return Network::learn({xface::Norm::L1, separable, params}, {std::vector<int>(kFilters), cropOf});
}

void fused(benchmark::State& state, bool separable)
{
    const Network network = classicNetwork(separable);
    const Mat crop = cropOf(0);
    Mat levels(1, network.space().length(), CV_8U);
    while (state.KeepRunning())
        network.describe(crop, levels.ptr());
}

void countBlocks(const Mat& codes, float* histograms)
{
    for (int y = 0; y < kSide; ++y)
        for (int x = 0; x < kSide; ++x)
            ++histograms[(y / kBlock * (kSide / kBlock) + x / kBlock) * kBins + codes.at<uchar>(y, x)];
}

void plain(benchmark::State& state)
{
    setNumThreads(1);
    const Network::Filters filters = classicNetwork(false).filters();
    Mat image;
    cropOf(0).convertTo(image, CV_32F);
    Mat histograms(kFilters, kSide * kSide / (kBlock * kBlock) * kBins, CV_32F);
    Mat map;
    Mat response;
    Mat bit;
    Mat codes(image.size(), CV_8U);
    while (state.KeepRunning())
    {
        histograms.setTo(0);
        for (int p = 0; p < kFilters; ++p)
        {
            filter2D(image, map, -1, filters[0].kernel(p));
            codes.setTo(0);
            for (int q = 0; q < kFilters; ++q)
            {
                filter2D(map, response, -1, filters[1].kernel(q));
                compare(response, 0, bit, CMP_GE);
                bitwise_and(bit, 1 << q, bit);
                bitwise_or(codes, bit, codes);
            }
            countBlocks(codes, histograms.ptr<float>(p));
        }
    }
}

} // namespace

void registerFeatures()
{
    benchmark::RegisterBenchmark("features/64x64/filter2D", plain);
    benchmark::RegisterBenchmark("features/64x64/L12D2PCANet", fused, true);
    benchmark::RegisterBenchmark("features/64x64/L1PCANet", fused, false);
}

} // namespace perf
