// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_CASCADE_KERNEL_HPP
#define XFACEKIT_CASCADE_KERNEL_HPP

// What the SIMD kernel takes. It is plain data, since the kernel is compiled for several instruction sets.

namespace xfacekit {

/// The side of a cascade's window. A larger one would overflow the 32 bits in which its variance is found.
constexpr int kWindow = 20;

/// The most windows that a kernel judges at once. It may read as many values past the end of a row of them.
constexpr int kMostLanes = 16;

/// Where an integral image has the corners of a rectangle, whose sum is [0] - [1] - [2] + [3].
using Corners = int[4];

/// Gives `vote` if weight * (part + secondPart) - whole, over the window's spread, is below `threshold`.
struct HaarNode
{
    Corners whole, part, secondPart;
    int weight;
    float threshold;
    float vote;
    float otherVote; ///< In a tree's first node: the tree's vote if none of its nodes gives one
    bool hasSecondPart;
    bool endsTree; ///< Otherwise the next node overrules this one
};

struct HaarStage
{
    int nodes;
    float threshold;   ///< A stage's margin is the sum of its trees' votes, less this
    float leastMargin; ///< To pass the stage
    float leastScore;  ///< For the sum of the margins so far
};

/// A cascade, addressed to one layout of the integral images.
struct CascadeCode
{
    const HaarStage* stages;
    int stageCount;
    const HaarNode* nodes; ///< Of all stages in turn
    Corners inner;         ///< The window without its outermost pixels
};

/// Rows of windows. Those of a row have their integral images at consecutive addresses.
struct WindowGrid
{
    const int* sums;
    const int* squares;
    int rows, columns, step;
    float leastDeviation; ///< In grey levels. A flatter window is rejected
};

struct AcceptedWindow
{
    int row, column;
    float score; ///< The sum of its margins
};

struct CascadeKernel
{
    int lanes;

    /// Writes the windows that pass every stage, in order, and returns the end of them.
    AcceptedWindow* (*judge)(const CascadeCode& cascade, const WindowGrid& grid, AcceptedWindow* accepted);
};

} // namespace xfacekit

#endif
