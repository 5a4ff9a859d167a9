// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_RANDOM_HPP
#define XFACEKIT_RANDOM_HPP

#include <opencv2/core.hpp>

#include <cstdint>
#include <initializer_list>
#include <numeric>

namespace xfacekit {

/// Returns a generator for a list of numbers, such as {seed, person, photo}. Lists that differ at all give
/// unrelated streams, which neighbouring seeds of cv::RNG do not.
inline cv::RNG seededRng(std::initializer_list<int> key)
{
    std::uint64_t state = 0;
    for (const int part : key) // SplitMix64
    {
        state += 0x9E3779B97F4A7C15ULL + static_cast<std::uint32_t>(part);
        state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9ULL;
        state = (state ^ (state >> 27)) * 0x94D049BB133111EBULL;
        state ^= state >> 31;
    }
    return {state};
}

/// Returns 0 to count - 1 in a random order. std::shuffle differs between standard libraries.
inline std::vector<int> permutation(size_t count, cv::RNG& rng)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0); // NOLINT(modernize-use-ranges): this header is C++17
    for (int i = static_cast<int>(count) - 1; i > 0; --i)
        std::swap(order[i], order[rng.uniform(0, i + 1)]);
    return order;
}

} // namespace xfacekit

#endif
