// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_CASCADE_KERNEL_SIMD_HPP
#define XFACEKIT_CASCADE_KERNEL_SIMD_HPP

// The cascade of Viola and Jones (2001), with a window in each lane of a vector. The build compiles this file
// once for each instruction set, so it uses no cv::Mat and no std:: templates.

#include "cascade_kernel.hpp"

#if defined(__GNUC__) && __GNUC__ == 12 && defined(__AVX512F__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" // In GCC's own AVX-512 headers
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <opencv2/core/simd_intrinsics.hpp>

#include <cfloat>

#ifndef CV_CPU_OPTIMIZATION_NAMESPACE
#define CV_CPU_OPTIMIZATION_NAMESPACE cpu_baseline
#endif

namespace xfacekit::CV_CPU_OPTIMIZATION_NAMESPACE {

using namespace cv;

#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 9
// clang-format off
template <typename V> V v_add(const V& a, const V& b) { return a + b; }
template <typename V> V v_sub(const V& a, const V& b) { return a - b; }
template <typename V> V v_mul(const V& a, const V& b) { return a * b; }
template <typename V> V v_div(const V& a, const V& b) { return a / b; }
template <typename V> V v_lt(const V& a, const V& b) { return a < b; }
// clang-format on
#endif

constexpr int kLanes = CV_SIMD_WIDTH / sizeof(int);
constexpr int kInnerArea = (kWindow - 2) * (kWindow - 2);
constexpr int kBatch = 48; ///< Vectors whose integral images fit the first-level cache
constexpr int kTogether = 2;
constexpr float kRejected = -FLT_MAX;
static_assert(kLanes <= kMostLanes);

inline v_int32 sumWithin(const int* integral, const Corners& at)
{
    return v_sub(v_add(vx_load(integral + at[0]), vx_load(integral + at[3])),
                 v_add(vx_load(integral + at[1]), vx_load(integral + at[2])));
}

/// The standard deviation times the area. The products may wrap around, and their difference is still exact.
inline v_float32 spreadOf(const CascadeCode& cascade, const int* sums, const int* squares)
{
    const v_int32 sum = sumWithin(sums, cascade.inner);
    const v_int32 squared = v_mul(sumWithin(squares, cascade.inner), vx_setall_s32(kInnerArea));
    return v_sqrt(v_cvt_f32(v_sub(squared, v_mul(sum, sum))));
}

/// a < b ? below : other. v_select() would take AVX-512's mask to a vector and back.
inline v_float32 selectBelow(const v_float32& a, const v_float32& b, const v_float32& below,
                             const v_float32& other)
{
#if CV_AVX512_SKX
    return v_float32(
        _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a.val, b.val, _CMP_LT_OQ), other.val, below.val));
#else
    return v_select(v_lt(a, b), below, other);
#endif
}

/// A vector of windows of which some have passed every stage so far.
struct Survivors
{
    v_float32 scale; ///< One over the spread
    v_float32 score; ///< kRejected for a window that has failed
    const int* sums;
    int row, column;
};

inline bool anyLeft(const Survivors& windows)
{
    return v_check_any(v_lt(vx_setall_f32(kRejected), windows.score));
}

inline v_float32 voteOf(const HaarNode& node, const Survivors& windows, const v_float32& other)
{
    v_int32 parts = sumWithin(windows.sums, node.part);
    if (node.hasSecondPart)
        parts = v_add(parts, sumWithin(windows.sums, node.secondPart));
    const v_int32 feature =
        v_sub(v_mul(parts, vx_setall_s32(node.weight)), sumWithin(windows.sums, node.whole));
    return selectBelow(v_mul(v_cvt_f32(feature), windows.scale), vx_setall_f32(node.threshold),
                       vx_setall_f32(node.vote), other);
}

/// Runs a stage on several vectors together, which share the reading of each node and hide each other's latency.
template <int kCount>
void runStage(const HaarStage& stage, const HaarNode* nodes, Survivors* windows)
{
    v_float32 margins[kCount];
    v_float32 votes[kCount];
    for (v_float32& margin : margins)
        margin = vx_setall_f32(-stage.threshold);
    for (const HaarNode* node = nodes; node != nodes + stage.nodes;)
    {
        for (v_float32& vote : votes)
            vote = vx_setall_f32(node->otherVote);
        do
        {
            for (int i = 0; i < kCount; ++i)
                votes[i] = voteOf(*node, windows[i], votes[i]);
        } while (!node++->endsTree);
        for (int i = 0; i < kCount; ++i)
            margins[i] = v_add(margins[i], votes[i]);
    }
    const v_float32 rejected = vx_setall_f32(kRejected);
    for (int i = 0; i < kCount; ++i)
    {
        const v_float32 score = v_add(windows[i].score, margins[i]);
        windows[i].score = selectBelow(margins[i], vx_setall_f32(stage.leastMargin), rejected,
                                       selectBelow(score, vx_setall_f32(stage.leastScore), rejected, score));
    }
}

/// Takes the vectors through the cascade a stage at a time, and writes the windows that are left.
inline AcceptedWindow* runCascade(const CascadeCode& cascade, Survivors* batch, int count,
                                  AcceptedWindow* accepted)
{
    const HaarNode* nodes = cascade.nodes;
    for (const HaarStage* stage = cascade.stages; stage != cascade.stages + cascade.stageCount && count > 0;
         ++stage)
    {
        int done = 0;
        for (; done + kTogether <= count; done += kTogether)
            runStage<kTogether>(*stage, nodes, batch + done);
        for (; done < count; ++done)
            runStage<1>(*stage, nodes, batch + done);
        nodes += stage->nodes;
        count = 0;
        for (int i = 0; i < done; ++i)
        {
            const bool kept = anyLeft(batch[i]);
            batch[count] = batch[i];
            count += static_cast<int>(kept);
        }
    }
    for (const Survivors* windows = batch; windows != batch + count; ++windows)
    {
        float scores[kLanes];
        v_store(scores, windows->score);
        for (int lane = 0; lane < kLanes; ++lane)
            if (scores[lane] > kRejected)
                *accepted++ = {windows->row, windows->column + lane, scores[lane]};
    }
    return accepted;
}

inline AcceptedWindow* judge(const CascadeCode& cascade, const WindowGrid& grid, AcceptedWindow* accepted)
{
    constexpr float kLaneNumbers[kMostLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const v_float32 rejected = vx_setall_f32(kRejected);
    Survivors batch[kBatch];
    int count = 0;
    for (int row = 0; row < grid.rows; ++row)
    {
        for (int column = 0; column < grid.columns; column += kLanes)
        {
            const int offset = row * grid.step + column;
            const v_float32 spread = spreadOf(cascade, grid.sums + offset, grid.squares + offset);
            const v_float32 inGrid =
                selectBelow(vx_load(kLaneNumbers), vx_setall_f32(static_cast<float>(grid.columns - column)),
                            vx_setzero_f32(), rejected);
            batch[count] = {
                v_div(vx_setall_f32(1), spread),
                selectBelow(vx_setall_f32(grid.leastDeviation * kInnerArea), spread, inGrid, rejected),
                grid.sums + offset, row, column};
            count += static_cast<int>(anyLeft(batch[count]));
            if (count == kBatch)
            {
                accepted = runCascade(cascade, batch, count, accepted);
                count = 0;
            }
        }
    }
    return runCascade(cascade, batch, count, accepted);
}

extern const CascadeKernel kKernel;
// NOLINTNEXTLINE(misc-definitions-in-headers): each file that includes this has a namespace of its own.
const CascadeKernel kKernel = {kLanes, judge};

} // namespace xfacekit::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
