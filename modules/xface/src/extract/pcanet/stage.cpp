// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "stage.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

constexpr double kFullWeight = 32767;

/// Unlike cv::sum, adds in one order on every CPU.
double sumOf(const Mat& row)
{
    return std::accumulate(row.ptr<float>(), row.ptr<float>() + row.cols, 0.0);
}

Taps viewOf(const std::vector<Tap>& taps)
{
    return {taps.data(), static_cast<int>(taps.size())};
}

bool haveSameTaps(const std::vector<Tap>& first, const std::vector<Tap>& second)
{
    return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                      [](Tap a, Tap b) { return a.offset == b.offset && a.weight == b.weight; });
}

} // namespace

Stage::Stage(const FilterBank& filters, const PlaneLayout& layout, bool signedSource)
    : layout_(layout), signedSource_(signedSource)
{
    for (int i = 0; i < filters.count(); ++i)
    {
        const std::vector<Term> terms =
            filters.isSeparable() ? separableTerms(filters, i) : wholeTerms(filters.kernel(i));
        filters_.push_back(toTaps(terms, gainOf(terms, filters.kernel(i))));
    }
}

void Stage::prepare(const Kernels& kernels, std::int16_t* source) const
{
    for (const Pass& pass : passes_)
        kernels.filter(source + pass.start, viewOf(pass.taps), source + pass.offset + pass.start,
                       pass.length);
}

void Stage::filter(const Kernels& kernels, const std::int16_t* source, int index, std::int16_t* plane) const
{
    kernels.filter(source + layout_.body(), viewOf(filters_[index]), plane + layout_.body(),
                   layout_.bodyLength());
}

void Stage::hash(const Kernels& kernels, const std::int16_t* source, int margin, std::uint8_t* codes,
                 std::uint8_t* strictCodes) const
{
    CV_Assert(filters() <= kMostHashedFilters);
    std::array<Taps, kMostHashedFilters> views{};
    std::transform(filters_.begin(), filters_.end(), views.begin(), viewOf);
    kernels.hash(source + layout_.body(), views.data(), filters(), margin, codes, strictCodes,
                 layout_.bodyLength());
}

std::vector<Stage::Term> Stage::wholeTerms(const Mat& kernel)
{
    std::vector<Term> terms;
    const Mat shifts = Mat::eye(kernel.size(), CV_32F);
    const auto addColumn = [&](const Mat& rowWeights, int x) {
        const std::vector<Term> column = columnTerms(rowPass(rowWeights), kernel.col(x));
        terms.insert(terms.end(), column.begin(), column.end());
    };
    // Two columns that are equal or opposite become one, on the sum or the difference of their pixels.
    const int middle = kernel.cols / 2;
    for (int x = 0; x < middle; ++x)
    {
        const int mirrored = kernel.cols - 1 - x;
        if (norm(kernel.col(x), kernel.col(mirrored), NORM_INF) == 0)
        {
            addColumn(shifts.row(x) + shifts.row(mirrored), x);
        }
        else if (countNonZero(kernel.col(x) + kernel.col(mirrored)) == 0)
        {
            addColumn(shifts.row(x) - shifts.row(mirrored), x);
        }
        else
        {
            addColumn(shifts.row(x), x);
            addColumn(shifts.row(mirrored), mirrored);
        }
    }
    if (countNonZero(kernel.col(middle)) > 0)
        addColumn(shifts.row(middle), middle);
    return terms;
}

std::vector<Stage::Term> Stage::separableTerms(const FilterBank& filters, int index)
{
    const Mat vertical = filters.vertical().row(index);
    const Mat horizontal = filters.horizontal().row(index);
    std::vector<Term> terms = columnTerms(rowPass(horizontal), vertical);
    if (filters.removesMean())
    {
        const Pass mean = meanPass(filters.side());
        terms.push_back({mean.offset, -sumOf(vertical) * sumOf(horizontal) / mean.gain});
    }
    return terms;
}

std::vector<Stage::Term> Stage::columnTerms(const Pass& pass, const Mat& weights) const
{
    const int side = static_cast<int>(weights.total());
    std::vector<Term> terms(side);
    for (int y = 0; y < side; ++y)
        terms[y] = {pass.offset + (y - side / 2) * layout_.stride(), weights.at<float>(y) / pass.gain};
    return terms;
}

Stage::Pass Stage::rowPass(const Mat& weights)
{
    std::vector<Term> terms;
    for (int x = 0; x < weights.cols; ++x)
        if (weights.at<float>(x) != 0)
            terms.push_back({x - weights.cols / 2, weights.at<float>(x)});
    if (terms.empty())
        terms.push_back({0, 0});
    return addPass(terms, weights, 0, layout_.fullLength());
}

Stage::Pass Stage::meanPass(int side)
{
    const Mat average(1, side, CV_32F, Scalar(1.0 / side));
    return addPass(columnTerms(rowPass(average), average), average, layout_.body(), layout_.bodyLength());
}

Stage::Pass Stage::addPass(const std::vector<Term>& terms, const Mat& kernel, int start, int length)
{
    const double gain = gainOf(terms, kernel);
    Pass pass{toTaps(terms, gain), start, length, planes() * layout_.pitch(), gain};
    for (const Pass& earlier : passes_)
        if (haveSameTaps(earlier.taps, pass.taps) && earlier.gain == gain)
            return earlier;
    passes_.push_back(pass);
    return pass;
}

double Stage::gainOf(const std::vector<Term>& terms, const Mat& kernel) const
{
    constexpr double kLeastReach = 1e-3;
    double positive = 0;
    double negative = 0;
    for (const float weight : Mat_<float>(kernel))
        (weight > 0 ? positive : negative) += std::abs(weight);
    double reach = std::max(kLeastReach, signedSource_ ? positive + negative : std::max(positive, negative));
    for (const Term& term : terms)
        reach = std::max(reach, std::abs(term.weight));
    return 1 / reach;
}

std::vector<Tap> Stage::toTaps(const std::vector<Term>& terms, double gain)
{
    std::vector<Tap> taps;
    taps.reserve(terms.size());
    for (const Term& term : terms)
        taps.push_back({term.offset, saturate_cast<std::int16_t>(term.weight * gain * kFullWeight)});
    return taps;
}

} // namespace cv::xface
