// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The distances of DCI on edge maps. doc/subspaces.md explains each term.

#include "scorer.hpp"

#include "../kernels/kernels.hpp"
#include "../learn/algebra.hpp"
#include "../learn/vectors.hpp"
#include "centre.hpp"
#include "edge_maps.hpp"
#include "opencv2/xface/gallery_recognizer.hpp"

#include <opencv2/core/softfloat.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace cv::xface {
namespace {

static_assert(EdgeMaps::kMaps * EdgeMaps::kMapHeight * EdgeMaps::kMapWidth % kVectorBytes == 0);

constexpr double kSquaredLength = EdgeMaps::kLength * EdgeMaps::kLength;

/// The spread of a face's cosines with other people's common images is estimated as if this many more people
/// were enrolled, with this spread.
constexpr double kPriorPeople = 14;
constexpr double kPriorSpread = 0.118;
/// Beyond this many real people, the imagined ones fade out.
constexpr double kAmplePeople = 40;

/// The cosine between the edge maps of two people that one pair in a hundred exceeds.
constexpr double kStrangerLikeness = 0.902;
/// The weight of that cosine, which decides alone for one person, and is divided by the number of people.
constexpr double kLikenessWeight = 60;
/// A mean of more photos is shorter, but points nearer to every face. Stretched this part of the way back to
/// full length, it is as like a stranger as one photo is.
constexpr double kStretch = 0.38;
/// How much the best cosine of a stranger with n photos rises with log(n).
constexpr double kLuck = 0.01;

/// Someone with over this many times the typical number of photos is a little like every face. A shortfall
/// in their margin counts more, by up to this share, so that they do not draw other people's poor photos.
constexpr double kManyPhotos = 3;
constexpr double kMostHandicap = 0.5;

/// Above this cosine, which two people all but never reach, two photos are taken for versions of one.
constexpr double kCopyLikeness = 0.985;

/// Maps whose layout correlates less than this with the best match's are penalized as showing no face.
constexpr double kFaceLayout = 0.3;
constexpr double kLayoutWeight = 40;

/// Unlike std::log, gives the same bits on every platform.
double logOf(int count)
{
    return log(softdouble(count));
}

/// The score that the best of so many people reaches for one stranger in a hundred.
double strangerScore(int people)
{
    return 2.1 * std::sqrt(logOf(people));
}

/// Falls smoothly towards 0 as the margin over strangerScore() grows, and is kStrangerDistance at no margin.
double distanceFor(double margin)
{
    const double x = margin / 4;
    return face::kStrangerDistance * (std::sqrt(1 + x * x) - x);
}

/// By person: the factor for a negative margin.
std::vector<double> handicapsOf(const std::vector<Person>& people)
{
    double inverseSum = 0;
    for (const Person& person : people)
        inverseSum += 1.0 / person.photos;
    const double many = kManyPhotos * static_cast<double>(people.size()) / inverseSum;
    std::vector<double> handicaps(people.size());
    std::transform(people.begin(), people.end(), handicaps.begin(), [many](const Person& person) {
        return 1 + kMostHandicap * std::max(1 - many / person.photos, 0.0);
    });
    return handicaps;
}

/// The cosine between two samples that lie this far apart.
double cosineAt(int squaredGap)
{
    return 1 - squaredGap / (2 * kSquaredLength);
}

/// The factor, from 0 for the very same photo to 1, for two samples that lie this far apart.
double copyFactor(int squaredGap)
{
    return std::min((1 - cosineAt(squaredGap)) / (1 - kCopyLikeness), 1.0);
}

/// Where the edges of a sample lie: each of its maps less its own mean, at unit length.
Mat layoutOf(const Mat& sample)
{
    const Mat columnMeans = meanRow(sample.reshape(1, EdgeMaps::kMapWidth));
    Mat mapMeans(1, columnMeans.cols, CV_32F);
    for (int top = 0; top < columnMeans.cols; top += EdgeMaps::kMapHeight)
    {
        const float* map = columnMeans.ptr<float>() + top;
        std::fill_n(mapMeans.ptr<float>() + top, EdgeMaps::kMapHeight,
                    std::accumulate(map, map + EdgeMaps::kMapHeight, 0.F) / EdgeMaps::kMapHeight);
    }
    Mat layout = minusRow(sample.reshape(1, EdgeMaps::kMapWidth), mapMeans);
    scale(layout, inverseLength(layout));
    return layout;
}

/// Noise has edges everywhere, and so a high cosine with any face, but not the layout of one.
double layoutPenalty(const Mat& first, const Mat& second)
{
    const float correlation = dot(layoutOf(first).ptr<float>(), layoutOf(second).ptr<float>(), first.cols);
    return kLayoutWeight * std::max(kFaceLayout - correlation, 0.0);
}

/// The dot product of each of the probes with each of the samples.
Mat dotProducts(const Mat& probes, const Mat& samples)
{
    // The kernel takes one side without a sign, so each probe is the difference of two such rows.
    Mat_<uchar> parts(2 * probes.rows, probes.cols);
    Mat positive = parts.rowRange(0, probes.rows);
    Mat negative = parts.rowRange(probes.rows, parts.rows);
    probes.convertTo(positive, CV_8U);
    probes.convertTo(negative, CV_8U, -1);
    Mat_<int> sums(parts.rows, samples.rows, 0);
    kernels().addDotProducts({parts[0], parts.cols}, parts.rows, {samples.ptr<schar>(), samples.cols},
                             samples.rows, samples.cols, {sums[0], sums.cols});
    return sums.rowRange(0, probes.rows) - sums.rowRange(probes.rows, parts.rows);
}

int dotProduct(const Mat& first, const Mat& second)
{
    return std::inner_product(first.ptr<schar>(), first.ptr<schar>() + first.cols, second.ptr<schar>(), 0);
}

int squaredLength(const Mat& sample)
{
    return dotProduct(sample, sample);
}

class StrangerScorer : public Scorer
{
public:
    StrangerScorer(Gallery gallery, Subspace subspace)
        : gallery_(std::move(gallery)), subspace_(std::move(subspace))
    {
        if (gallery_.people().empty())
            return;
        const Mat means = gallery_.means();
        centre_ = unbiasedCentre(gallery_, means);
        people_ = transposed(unitFeatures(means));
        strangerScore_ = strangerScore(means.rows);
        handicaps_ = handicapsOf(gallery_.people());
        for (int person = 0; person < means.rows; ++person)
        {
            const double stretch = 1 + kStretch * (EdgeMaps::kLength * inverseLength(means.row(person)) - 1);
            const int photos = gallery_.people()[person].photos;
            likenessScales_.push_back(stretch / (kSquaredLength * photos));
            luck_.push_back(kLuck * logOf(photos));
        }
        for (int row = 0; row < gallery_.samples().rows; ++row)
            squaredLengths_.push_back(squaredLength(gallery_.samples().row(row)));
    }

    void measure(const Mat& samples, double* distances) const override
    {
        const Mat cosines = product(unitFeatures(samples), people_);
        const Mat products = dotProducts(samples, gallery_.samples());
        for (int probe = 0; probe < samples.rows; ++probe, distances += people_.cols)
            measureOne(samples.row(probe), cosines.ptr<float>(probe), products.ptr<int>(probe), distances);
    }

    double compare(const Mat& first, const Mat& second) const override
    {
        const int gap = squaredLength(first) + squaredLength(second) - 2 * dotProduct(first, second);
        const double margin = kLikenessWeight * (cosineAt(gap) - kStrangerLikeness);
        return copyFactor(gap) * distanceFor(margin - layoutPenalty(first, second));
    }

private:
    /// Features whose dot products are the cosines between centred common images.
    Mat unitFeatures(const Mat& samples) const
    {
        const Mat common = subspace_.commonParts(minusRow(samples, centre_));
        for (int row = 0; row < common.rows; ++row)
            scale(common.row(row), inverseLength(common.row(row)));
        return subspace_.coordinates(common);
    }

    /// Takes a face's cosine with each person's common image, and its dot product with each photo.
    void measureOne(const Mat& sample, const float* cosines, const int* products, double* distances) const
    {
        const int count = gallery_.peopleCount();
        const int ownSquare = squaredLength(sample);
        const double priorPeople = std::min(kPriorPeople, kPriorPeople * kAmplePeople / count);
        const double squares = dot(cosines, cosines, count) + priorPeople * kPriorSpread * kPriorSpread;
        std::vector<double> margins(count);
        for (int person = 0; person < count; ++person)
        {
            const Range rows = gallery_.rowsOf(person);
            int gap = INT_MAX;
            double sum = 0;
            for (int row = rows.start; row < rows.end; ++row)
            {
                gap = std::min(gap, ownSquare + squaredLengths_[row] - 2 * products[row]);
                sum += products[row];
            }
            const double likeness = std::max(sum * likenessScales_[person], cosineAt(gap) - luck_[person]);
            const double cosine = cosines[person];
            const double variance = (squares - cosine * cosine) / (count - 1 + priorPeople);
            const double margin = cosine / std::sqrt(std::max(variance, 1e-6)) - strangerScore_ +
                                  kLikenessWeight / count * (likeness - kStrangerLikeness);
            margins[person] = std::min(margin, margin * handicaps_[person]);
            distances[person] = copyFactor(gap);
        }

        const auto best =
            static_cast<int>(std::max_element(margins.begin(), margins.end()) - margins.begin());
        const double penalty =
            layoutPenalty(sample, meanRow(gallery_.samples().rowRange(gallery_.rowsOf(best))));
        for (int person = 0; person < count; ++person)
            distances[person] *= distanceFor(margins[person] - penalty);
    }

    Gallery gallery_;
    Subspace subspace_;
    Mat centre_;
    Mat people_;                         ///< A column for each person: the unitFeatures() of their mean
    std::vector<double> likenessScales_; ///< By person: turns a sum of dot products into a cosine
    std::vector<double> luck_;           ///< By person: what the nearest of their photos gains by chance
    std::vector<double> handicaps_;
    std::vector<int> squaredLengths_; ///< By photo
    double strangerScore_ = 0;
};

} // namespace

ScorerPtr scoreAgainstStrangers(const Gallery& gallery, const Subspace& subspace, const Record* /*saved*/)
{
    return std::make_unique<StrangerScorer>(gallery, subspace);
}

} // namespace cv::xface
