// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_METRICS_HPP
#define XFACEKIT_METRICS_HPP

#include <cfloat>
#include <vector>

namespace xfacekit {

/// What a recognizer said of one probe.
struct Answer
{
    int truth = -1;            ///< Whom the probe shows
    int label = -1;            ///< The nearest person, or -1 for none
    double distance = DBL_MAX; ///< To that person

    bool right() const { return label == truth && label != -1; }
};

using Answers = std::vector<Answer>;

/// Returns the per cent of probes that are named rightly at a distance below the threshold.
/// Like every per cent here, it is NaN without probes.
double accuracy(const Answers& probes, double threshold = DBL_MAX);

/// Returns the per cent of strangers' photos that are given a name at this threshold.
double admitted(const Answers& strangers, double threshold);

/// Returns the highest threshold that admits no more than `percent` of these strangers' photos.
double thresholdAdmitting(const Answers& strangers, double percent);

/// Returns the per cent of probes whose person is among the nearest `k`, from the result of rankProbes().
double rankAccuracy(const std::vector<int>& ranks, int k);

struct Confusion
{
    int truth;
    int label;
    int count;
};

/// Counts how often each person was taken for each other one. The commonest mistake comes first.
std::vector<Confusion> confusions(const Answers& probes);

/// The mean and the sample standard deviation of repeated measurements.
struct Summary
{
    double mean;
    double deviation; ///< NaN for one measurement
};

/// Both figures are NaN if there are no values, or if one is NaN.
Summary summarize(const std::vector<double>& values);

} // namespace xfacekit

#endif
