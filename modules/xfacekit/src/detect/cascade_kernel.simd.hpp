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

#ifndef CV_CPU_OPTIMIZATION_NAMESPACE
#define CV_CPU_OPTIMIZATION_NAMESPACE cpu_baseline
#endif

namespace xfacekit::CV_CPU_OPTIMIZATION_NAMESPACE {

using namespace cv;

#if CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR < 9
// clang-format off
inline v_int32 v_add(const v_int32& a, const v_int32& b) { return a + b; }
inline v_int32 v_sub(const v_int32& a, const v_int32& b) { return a - b; }
inline v_int32 v_mul(const v_int32& a, const v_int32& b) { return a * b; }
inline v_float32 v_add(const v_float32& a, const v_float32& b) { return a + b; }
inline v_float32 v_mul(const v_float32& a, const v_float32& b) { return a * b; }
inline v_float32 v_div(const v_float32& a, const v_float32& b) { return a / b; }
inline v_float32 v_and(const v_float32& a, const v_float32& b) { return a & b; }
inline v_float32 v_lt(const v_float32& a, const v_float32& b) { return a < b; }
inline v_float32 v_ge(const v_float32& a, const v_float32& b) { return a >= b; }
// clang-format on
#endif

constexpr int kLanes = CV_SIMD_WIDTH / sizeof(int);
constexpr int kInnerArea = (kWindow - 2) * (kWindow - 2);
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

inline v_float32 voteOf(const HaarNode& node, const int* sums, const v_float32& scale, const v_float32& other)
{
    v_int32 parts = sumWithin(sums, node.part);
    if (node.hasSecondPart)
        parts = v_add(parts, sumWithin(sums, node.secondPart));
    const v_int32 feature = v_sub(v_mul(parts, vx_setall_s32(node.weight)), sumWithin(sums, node.whole));
    return v_select(v_lt(v_mul(v_cvt_f32(feature), scale), vx_setall_f32(node.threshold)),
                    vx_setall_f32(node.vote), other);
}

/// Clears the lanes of `alive` whose windows fail a stage, and returns the scores of the others.
inline v_float32 runStages(const CascadeCode& cascade, const int* sums, const v_float32& scale,
                           v_float32& alive)
{
    const HaarNode* node = cascade.nodes;
    const float* otherVote = cascade.otherVotes;
    v_float32 score = vx_setzero_f32();
    for (int index = 0; index < cascade.stageCount && v_check_any(alive); ++index)
    {
        const HaarStage& stage = cascade.stages[index];
        v_float32 margin = vx_setall_f32(-stage.threshold);
        for (const HaarNode* end = node + stage.nodes; node != end; ++node)
        {
            v_float32 vote = voteOf(*node, sums, scale, vx_setall_f32(*otherVote++));
            while (!node->endsTree)
                vote = voteOf(*++node, sums, scale, vote);
            margin = v_add(margin, vote);
        }
        score = v_add(score, margin);
        alive = v_and(alive, v_and(v_ge(margin, vx_setall_f32(stage.leastMargin)),
                                   v_ge(score, vx_setall_f32(stage.leastScore))));
    }
    return score;
}

inline int judge(const CascadeCode& cascade, const WindowRun& run, AcceptedWindow* accepted)
{
    int count = 0;
    for (int first = 0; first < run.count; first += kLanes)
    {
        const v_float32 spread = spreadOf(cascade, run.sums + first, run.squares + first);
        v_float32 alive = v_lt(vx_setall_f32(run.leastDeviation * kInnerArea), spread);
        const v_float32 score = runStages(cascade, run.sums + first, v_div(vx_setall_f32(1), spread), alive);
        if (!v_check_any(alive))
            continue;
        float scores[kLanes];
        int passed[kLanes];
        v_store(scores, score);
        v_store(passed, v_reinterpret_as_s32(alive));
        for (int lane = 0; lane < kLanes && first + lane < run.count; ++lane)
            if (passed[lane] != 0)
                accepted[count++] = {first + lane, scores[lane]};
    }
    return count;
}

extern const CascadeKernel kKernel;
// NOLINTNEXTLINE(misc-definitions-in-headers): each file that includes this has a namespace of its own.
const CascadeKernel kKernel = {judge};

} // namespace xfacekit::CV_CPU_OPTIMIZATION_NAMESPACE

#endif
