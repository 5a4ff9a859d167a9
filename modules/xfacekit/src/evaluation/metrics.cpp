// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace xfacekit {
namespace {

template <typename Item, typename Test>
double percentWhere(const std::vector<Item>& items, Test test)
{
    if (items.empty())
        return NAN;
    return 100. * static_cast<double>(std::count_if(items.begin(), items.end(), test)) /
           static_cast<double>(items.size());
}

} // namespace

double accuracy(const Answers& probes, double threshold)
{
    return percentWhere(probes,
                        [=](const Answer& probe) { return probe.right() && probe.distance < threshold; });
}

double admitted(const Answers& strangers, double threshold)
{
    return percentWhere(strangers, [=](const Answer& stranger) { return stranger.distance < threshold; });
}

double thresholdAdmitting(const Answers& strangers, double percent)
{
    const double allowed = std::floor(std::max(percent, 0.) * static_cast<double>(strangers.size()) / 100);
    if (allowed >= static_cast<double>(strangers.size()))
        return DBL_MAX;
    Answers sorted = strangers;
    const auto firstRefused = sorted.begin() + static_cast<std::ptrdiff_t>(allowed);
    std::nth_element(sorted.begin(), firstRefused, sorted.end(),
                     [](const Answer& a, const Answer& b) { return a.distance < b.distance; });
    return firstRefused->distance;
}

double rankAccuracy(const std::vector<int>& ranks, int k)
{
    return percentWhere(ranks, [=](int rank) { return rank >= 1 && rank <= k; });
}

std::vector<Confusion> confusions(const Answers& probes)
{
    std::map<std::pair<int, int>, int> counts;
    for (const Answer& probe : probes)
        if (!probe.right() && probe.label != -1)
            ++counts[{probe.truth, probe.label}];
    std::vector<Confusion> list;
    list.reserve(counts.size());
    for (const auto& [pair, count] : counts)
        list.push_back({pair.first, pair.second, count});
    std::ranges::stable_sort(list, [](const Confusion& a, const Confusion& b) { return a.count > b.count; });
    return list;
}

Summary summarize(const std::vector<double>& values)
{
    if (values.empty())
        return {NAN, NAN};
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.) / count;
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return {mean, count > 1 ? std::sqrt(squares / (count - 1)) : NAN};
}

} // namespace xfacekit
