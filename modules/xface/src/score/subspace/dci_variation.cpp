// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "dci_variation.hpp"

#include "extract/edge_maps.hpp"
#include "learn/algebra.hpp"
#include "learn/axes.hpp"
#include "learn/vectors.hpp"
#include "subspace.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace cv::xface {
namespace {

/// The most photos that are left out in turn.
constexpr int kMaxTrials = 200;

/// The weight of the people's means in the soft scatter, which gives it meaning with one photo a person.
constexpr double kBetweenWeight = 0.2;
/// An energy stands out above this share of the mean energy. The share doubles at kDoubtfulPhotos.
constexpr double kUsualEnergy = 0.35;
constexpr double kDoubtfulPhotos = 12;
/// Photos of a person whose variance is below this are versions of one, like the frames of a still video.
constexpr double kCopyVariance = 0.02 * EdgeMaps::kLength * EdgeMaps::kLength;

/// The coordinates of an image's lines along the axes, with one row for each axis.
Mat alongAxes(const Mat& image, const Mat& axes)
{
    return product(axes, Mat_<float>(transposed(rowsOfLength(image, axes.cols))));
}

/// Adds, for each rank, 1 if a photo is then nearer to somebody else than to the rest of its person's photos.
/// A small share of the ratio of those distances breaks ties.
void addErrors(const Mat& photo, const std::vector<Mat>& means, int owner, int ownPhotos,
               std::vector<double>& errors)
{
    std::vector<double> own(errors.size());
    std::vector<double> rival(errors.size(), DBL_MAX);
    for (int person = 0; person < static_cast<int>(means.size()); ++person)
    {
        std::vector<double>& nearest = person == owner ? own : rival;
        double square = 0;
        for (int axis = photo.rows - 1; axis >= 0; --axis)
        {
            square += squaredDistance(photo.ptr<float>(axis), means[person].ptr<float>(axis), photo.cols);
            nearest[axis] = person == owner ? square : std::min(nearest[axis], square);
        }
    }
    const double leftOut = ownPhotos / (ownPhotos - 1.0);
    for (size_t rank = 0; rank < errors.size(); ++rank)
    {
        const double distance = own[rank] * leftOut * leftOut;
        errors[rank] +=
            static_cast<double>(distance >= rival[rank]) + distance / (distance + rival[rank] + 1);
    }
}

int crossValidateRank(const StackedSamples& photos, const Mat& means, const Mat& axes)
{
    std::vector<Mat> rotatedMeans(means.rows);
    for (int person = 0; person < means.rows; ++person)
        rotatedMeans[person] = alongAxes(means.row(person), axes);

    std::vector<double> errors(axes.rows);
    const int step = divUp(photos.samples.rows, kMaxTrials);
    int candidates = 0;
    for (int person = 0; person < means.rows; ++person)
    {
        const Range rows = photos.people[person];
        for (int row = rows.start; row < rows.end; ++row)
            if (rows.size() > 1 && candidates++ % step == 0)
                addErrors(alongAxes(photos.samples.row(row), axes), rotatedMeans, person, rows.size(),
                          errors);
    }
    return static_cast<int>(std::min_element(errors.begin(), errors.end()) - errors.begin());
}

/// The degrees of freedom of the deviations. Versions of one photo say next to nothing about how a face varies.
double freedomOf(const StackedSamples& photos, const Mat& deviations)
{
    double freedom = 0;
    for (const Range& rows : photos.people)
    {
        const Mat own = deviations.rowRange(rows);
        const double variety = std::min(sumOfSquares(own) / (kCopyVariance * std::max(own.rows - 1, 1)), 1.0);
        freedom += (own.rows - 1) * variety * variety;
    }
    return freedom;
}

} // namespace

Mat hardVariation(const StackedSamples& photos, const Mat& means, int lineLength, int rank)
{
    const Axes within = allAxes(rowsOfLength(photos.deviations(means), lineLength));
    if (within.energies[0] <= 0)
        return {};
    if (rank < 0)
        rank = means.rows > 1 ? crossValidateRank(photos, means, within.rows) : 0;
    return within.rows.rowRange(0, std::min(rank, lineLength - 1));
}

Mat softVariation(const StackedSamples& photos, const Mat& means, int lineLength, int rank)
{
    const Mat offsets = minusRow(means, meanRow(means));
    scale(offsets, std::sqrt(kBetweenWeight));
    const Mat deviations = photos.deviations(means);
    Mat rows;
    vconcat(deviations, offsets, rows);
    const Axes axes = principalAxes(rowsOfLength(rows, lineLength));
    if (axes.rows.empty())
        return {};

    const auto& energies = axes.energies;
    const double freedom = freedomOf(photos, deviations) + kBetweenWeight * (means.rows - 1);
    const double meanEnergy = std::accumulate(energies.begin(), energies.end(), 0.0) / lineLength;
    double level = kUsualEnergy * (1 + kDoubtfulPhotos / freedom) * meanEnergy;
    if (rank >= 0)
        level = energies[std::min(rank, axes.rows.rows - 1)];

    Mat variation;
    for (int axis = 0; axis < axes.rows.rows && energies[axis] > level; ++axis)
    {
        scale(axes.rows.row(axis), std::sqrt(1 - level / energies[axis]));
        variation.push_back(axes.rows.row(axis));
    }
    return variation;
}

} // namespace cv::xface
