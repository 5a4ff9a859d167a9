// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Each kernel beside a loop that shows the machine's limit for it. Times are for 10^9 operations.

#include "cases.hpp"
#include "learn/algebra.hpp"
#include "limits.simd.hpp"
#include "score/linear/byte_products.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <functional>
#include <map>

namespace cv::xface {
namespace {

std::map<std::string, const Limits*>& offeredLimits()
{
    static std::map<std::string, const Limits*> limits;
    return limits;
}

/// Does some work, and returns the number of operations in it.
using Work = std::function<double()>;

constexpr int kFeatures = 15360;

Mat randomBytes(int rows, int cols, int limit)
{
    Mat bytes(rows, cols, CV_8U);
    randu(bytes, 0, limit);
    return bytes;
}

Work hashing(int tapCount)
{
    constexpr int kFilters = 6;
    constexpr int kStride = 96;
    constexpr int kLength = 80 * kStride;
    std::vector<Tap> taps(static_cast<size_t>(kFilters) * tapCount);
    for (int i = 0; i < kFilters * tapCount; ++i)
        taps[i] = {i % 5 * kStride + i / 5 % 5 * (kLength + kPlaneRun), 1};
    return [=, planes = Mat(6, kLength, CV_16S, Scalar(1)), codes = Mat(1, kLength, CV_8U)]() mutable {
        std::array<Taps, kFilters> filters{};
        for (int f = 0; f < kFilters; ++f)
            filters[f] = {&taps[static_cast<size_t>(f) * tapCount], tapCount};
        kernels().hash(planes.ptr<std::int16_t>(), filters.data(), kFilters, 0, codes.ptr(), nullptr,
                       kLength);
        return static_cast<double>(kLength) * kFilters * tapCount;
    };
}

Work counting()
{
    constexpr int kBins = 64;
    constexpr int kWidth = 42;
    const Mat codes = randomBytes(8, 4096, kBins);
    std::vector<int> starts(kWidth);
    for (int x = 0; x < kWidth; ++x)
        starts[x] = x / 7 * codes.rows * kBins;
    return [=, cells = Mat(kWidth, codes.rows * kBins, CV_32S, Scalar(0))]() mutable {
        double count = 0;
        for (int x = 0; x + kWidth <= codes.cols; x += kWidth, count += kWidth * codes.rows)
            kernels().countCodes({codes.ptr(0, x), codes.cols}, codes.rows, kBins, starts.data(), kWidth,
                                 cells.ptr<std::uint32_t>());
        return count;
    };
}

Work dotting(void (*multiply)(const Mat&, const Mat&, Mat&), int aRows, int bRows)
{
    return [multiply, a = randomBytes(aRows, kFeatures, 128), b = randomBytes(bRows, kFeatures, 128),
            products = Mat(aRows, bRows, CV_64F)]() mutable {
        multiply(a, b, products);
        return static_cast<double>(products.total()) * kFeatures;
    };
}

Work combining()
{
    return [factors = Mat(400, 2000, CV_32S, Scalar(1)), rows = randomBytes(2000, kFeatures, 128)] {
        return static_cast<double>(combineRows(factors, rows).total()) * rows.rows;
    };
}

Work multiplying()
{
    return [a = Mat(500, 500, CV_32F, Scalar(1))] {
        return static_cast<double>(product(a, a).total()) * a.rows;
    };
}

void add(const std::string& name, const std::function<Work()>& prepare)
{
    benchmark::RegisterBenchmark(name.c_str(), [prepare](benchmark::State& state) {
        setNumThreads(1);
        const Work work = prepare();
        double operations = 0;
        while (state.KeepRunning())
            operations = work();
        state.counters["operations"] = operations;
    });
}

void addPair(const std::string& name, const std::function<Work()>& kernel, const std::function<Work()>& limit)
{
    add("kernel/" + name + "/limit", limit);
    add("kernel/" + name + "/xface", kernel);
}

} // namespace

bool offerLimits(const Limits* limits)
{
    return offeredLimits().emplace(limits->instructionSet, limits).second;
}

} // namespace cv::xface

void perf::registerKernels()
{
    using namespace cv::xface;
    const Limits& limits = *offeredLimits().at(kernels().instructionSet);
    const auto reading = [&limits](int rows) {
        return [&limits, bytes = randomBytes(rows, kFeatures, 128)] {
            return limits.bytesRead(bytes.ptr(), bytes.total());
        };
    };
    addPair("hash-separable", [] { return hashing(6); }, [&] { return limits.fractionProducts; });
    addPair("hash-whole-patch", [] { return hashing(15); }, [&] { return limits.fractionProducts; });
    addPair("count", counting, [&] { return limits.increments; });
    addPair(
        "gram", [] { return dotting(centredDotProducts, 128, 64); },
        [&] { return limits.smallByteProducts; });
    addPair("weights", combining, [&] { return limits.byteProducts; });
    addPair("solve", multiplying, [&] { return limits.floatProducts; });
    for (const int people : {400, 20000})
        addPair(
            "score-" + std::to_string(people), [=] { return dotting(dotProducts, 1, people); },
            [=] { return reading(people); });
}
