// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "centre.hpp"

#include "learn/algebra.hpp"
#include "learn/vectors.hpp"

#include <algorithm>

namespace cv::xface {
namespace {

/// The photos of one person, and the people, that a variance is estimated from.
constexpr int kEnoughRows = 64;

/// The pooled variance of groups of rows, each about its own mean.
struct Variance
{
    double squares = 0;
    int freedom = 0;

    void add(const Mat& allRows)
    {
        const Mat rows = allRows.rowRange(0, std::min(allRows.rows, kEnoughRows));
        if (rows.rows < 2)
            return;
        squares += sumOfSquares(minusRow(rows, meanRow(rows)));
        freedom += rows.rows - 1;
    }

    double value() const { return squares / std::max(freedom, 1); }
};

} // namespace

Mat unbiasedCentre(const Gallery& gallery, const Mat& means)
{
    const std::vector<Person>& people = gallery.people();
    Variance within;
    for (int person = 0; person < means.rows && within.freedom < kEnoughRows; ++person)
        within.add(people[person].samples);
    Variance amongMeans;
    amongMeans.add(means);

    double noise = 0;
    for (int person = 0; person <= amongMeans.freedom; ++person)
        noise += within.value() / people[person].samples.rows / (amongMeans.freedom + 1);
    const double between = std::max({amongMeans.value() - noise, within.value() / 20, 1.0});

    Mat_<float> weights(1, means.rows);
    double sum = 0;
    for (int person = 0; person < means.rows; ++person)
        sum += weights(person) =
            static_cast<float>(between / (between + within.value() / people[person].samples.rows));
    scale(weights, 1 / sum);
    return product(weights, means);
}

} // namespace cv::xface
