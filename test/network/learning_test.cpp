// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// L1 and L2 directions against independent answers.

#include "learn/directions.hpp"
#include "learn/filter_bank.hpp"
#include "learn/l1_search.hpp"

#include <gtest/gtest.h>

namespace cv::xface {
namespace {

/// Gaussian rows whose deviation falls from axis to axis.
Mat stretchedSamples(int count, int dimension, int seed)
{
    Mat samples(count, dimension, CV_32F);
    RNG(seed).fill(samples, RNG::NORMAL, 0, 1);
    for (int axis = 0; axis < dimension; ++axis)
        samples.col(axis) *= 3.0 / (axis + 1);
    return samples;
}

Mat asRow(const std::vector<double>& vector)
{
    Mat row;
    Mat(1, static_cast<int>(vector.size()), CV_64F, const_cast<double*>(vector.data()))
        .convertTo(row, CV_32F);
    return row;
}

double objective(const Mat& samples, const Mat& direction)
{
    return norm(samples * direction.t(), NORM_L1);
}

/// Step 3 of Algorithm 1, as the paper writes it.
Mat paperStep(const Mat& samples, const Mat& direction)
{
    Mat next = Mat::zeros(direction.size(), CV_32F);
    for (int i = 0; i < samples.rows; ++i)
        next += samples.row(i) * (samples.row(i).dot(direction) >= 0 ? 1 : -1);
    return next / norm(next);
}

void expectOrthonormal(const Mat& rows)
{
    EXPECT_LT(norm(rows * rows.t(), Mat::eye(rows.rows, rows.rows, CV_32F), NORM_INF), 1e-5);
}

TEST(L1Search, NeverFallsAndEndsAtAFixedPoint)
{
    for (int seed = 1; seed <= 20; ++seed)
    {
        const Mat samples = stretchedSamples(300, 9, seed);
        const Mat columns = samples.t();
        const std::vector<std::vector<double>> none;
        L1Search search(columns, none, std::vector<double>(9, 1.0 / 3));
        int steps = 0;
        for (double last = objective(samples, asRow(search.direction())); search.step(); ++steps)
        {
            const double now = objective(samples, asRow(search.direction()));
            ASSERT_GE(now, last * (1 - 1e-6)) << "seed " << seed;
            ASSERT_LT(steps, 200);
            last = now;
        }
        EXPECT_GT(steps, 1);
        const Mat found = asRow(search.direction());
        EXPECT_LT(norm(paperStep(samples, found), found), 1e-5) << "seed " << seed;
    }
}

TEST(Directions, EachL1DirectionIsAFixedPointOfTheDeflatedSamples)
{
    for (const Size size : {Size(12, 500), Size(80, 20)})
    {
        Mat samples = stretchedSamples(size.height, size.width, 5);
        const Mat directions = principalDirections(samples, 6, Norm::L1);
        expectOrthonormal(directions);
        for (int i = 0; i < directions.rows; ++i)
        {
            const Mat direction = directions.row(i);
            EXPECT_LT(norm(paperStep(samples, direction), direction), 1e-3) << "direction " << i;
            samples -= samples * direction.t() * direction;
        }
    }
}

TEST(Directions, L2AgreesWithTheSingularValueDecomposition)
{
    for (const Size size : {Size(10, 400), Size(60, 12)})
    {
        const Mat samples = stretchedSamples(size.height, size.width, 2);
        const Mat directions = principalDirections(samples, 5, Norm::L2);
        const SVD expected(samples);
        for (int i = 0; i < directions.rows; ++i)
            EXPECT_NEAR(std::abs(directions.row(i).dot(expected.vt.row(i))), 1, 1e-3);
    }
}

TEST(Directions, AnOutlierTurnsL2AndHardlyMovesL1)
{
    Mat samples = stretchedSamples(1000, 2, 3);
    samples.col(1) *= 0.2;
    const auto turn = [&](Norm kind) {
        Mat spoiled = samples.clone();
        spoiled.at<float>(0, 1) = 150;
        const double cosine =
            principalDirections(samples, 1, kind).dot(principalDirections(spoiled, 1, kind));
        return std::acos(std::min(1.0, std::abs(cosine))) * 180 / CV_PI;
    };
    EXPECT_GT(turn(Norm::L2), 80);
    EXPECT_LT(turn(Norm::L1), 5);
}

TEST(Directions, FlatAndRankPoorSamplesStillGiveABasis)
{
    const Mat line(1, 4, CV_32F, Scalar(0.5));
    for (const Norm kind : {Norm::L1, Norm::L2})
    {
        expectOrthonormal(principalDirections(Mat::zeros(10, 4, CV_32F), 4, kind));
        const Mat directions = principalDirections(stretchedSamples(30, 1, 1) * line, 4, kind);
        expectOrthonormal(directions);
        EXPECT_LT(norm(directions.row(0), line), 1e-5);
    }
}

TEST(Filters, TheColumnDirectionIsTheVerticalFactor)
{
    const Mat vertical = Mat(Matx31f(-1, 0, 1)) / std::numbers::sqrt2;
    const Mat horizontal = Mat(Matx13f(1, 2, 2)) / 3.0;
    const Mat pattern = vertical * horizontal;
    const Mat patches = stretchedSamples(90, 1, 4) * pattern.reshape(1, 1);
    for (const FilterForm form :
         {FilterForm::WholePatch, FilterForm::MatchingPairs, FilterForm::StrongestPairs})
        EXPECT_NEAR(std::abs(learnFilters(patches, 3, 2, form, Norm::L1).kernel(0).dot(pattern)), 1, 1e-5);
}

TEST(Filters, SymmetricOnesAreTheStrongestThatAMirrorKeepsOrNegates)
{
    const Mat odd = Mat(Matx<float, 1, 9>(1, 0, -1, 2, 0, -2, 1, 0, -1)) / std::sqrt(12.0);
    const Mat even = Mat(Matx<float, 1, 9>(1, -2, 1, 0, 0, 0, 1, -2, 1)) / std::sqrt(12.0);
    Mat patterns;
    vconcat(odd, even, patterns);
    const Mat patches = stretchedSamples(400, 2, 4) * patterns + stretchedSamples(400, 9, 5) / 100;
    const FilterBank filters = learnFilters(patches, 3, 8, FilterForm::SymmetricPatch, Norm::L1);
    expectOrthonormal(filters.kernels());
    EXPECT_NEAR(std::abs(filters.kernels().row(0).dot(odd)), 1, 1e-3);
    EXPECT_NEAR(std::abs(filters.kernels().row(1).dot(even)), 1, 1e-3);
    for (int i = 0; i < filters.count(); ++i)
    {
        Mat mirrored;
        flip(filters.kernel(i), mirrored, 1);
        EXPECT_EQ(std::min(norm(filters.kernel(i) - mirrored), norm(filters.kernel(i) + mirrored)), 0) << i;
    }
}

} // namespace
} // namespace cv::xface
