// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The ridge classifier's algebra against OpenCV's own, in double precision.

#include "learn/byte_matrix.hpp"
#include "learn/cholesky.hpp"
#include "score/linear/partition.hpp"
#include "score/linear/ridge.hpp"
#include "score/linear/sketch.hpp"
#include "score/linear/training_set.hpp"

#include <gtest/gtest.h>

#include <set>

namespace cv::xface {
namespace {

Mat inDoubles(const Mat& values)
{
    Mat doubles;
    values.convertTo(doubles, CV_64F);
    return doubles;
}

/// People whose packed levels are random bytes.
std::vector<Person> randomPeople(const FeatureSpace& space, const std::vector<int>& photoCounts)
{
    RNG random(photoCounts.size());
    std::vector<Person> members;
    for (const int count : photoCounts)
    {
        members.push_back({static_cast<int>(members.size()), Mat(count, space.sampleLength(), CV_8U)});
        random.fill(members.back().samples, RNG::UNIFORM, 0, 256);
    }
    return members;
}

TEST(Cholesky, SolvesLikeOpenCv)
{
    for (const int size : {1, 5, 64, 150})
    {
        Mat samples(size, size + 20, CV_32F);
        RNG(size).fill(samples, RNG::NORMAL, 0, 1);
        Mat matrix = samples * samples.t();
        Mat columns = samples.colRange(0, size / 2 + 1).clone();
        columns.rowRange(0, size / 3).setTo(0);
        Mat expected;
        solve(inDoubles(matrix), inDoubles(columns), expected);
        factorCholesky(matrix, 1e-3F);
        solveCholesky(matrix, columns);
        EXPECT_LT(norm(inDoubles(columns), expected, NORM_L2 | NORM_RELATIVE), 1e-4) << size;
    }
}

/// Settings with a prior that is learned from random samples.
LinearSettings settingsWithPrior()
{
    const FeatureSpace space(12, 128, FeatureSpace::Coding::CentredLevels);
    return {space, face::CLASSIFIER_RIDGE, true,
            Prior::learn(space, Gallery(randomPeople(space, std::vector<int>(200, 1))), {})};
}

TEST(ByteMatrix, MultipliesToFourDigitsAtAnyScaleWithoutOverflow)
{
    for (const int depth : {1, 65, 300000})
    {
        for (const double scale : {0.0, 1e-6, 1.0, 1e9})
        {
            Mat bytes(depth, 3, CV_8S);
            Mat rows(2, depth, CV_32F);
            RNG random(depth);
            random.fill(bytes, RNG::UNIFORM, -128, 128);
            random.fill(rows, RNG::UNIFORM, -scale, scale);
            bytes.col(0).setTo(-128);
            rows.row(0).setTo(scale);
            const Mat expected = inDoubles(rows) * inDoubles(bytes);
            Mat result = Mat::zeros(expected.size(), CV_32F);
            ByteMatrix(bytes).addProduct(rows, result);
            // Equal values all round one way, by up to half a step.
            const double share = 1e-4 * std::sqrt(depth);
            EXPECT_LE(norm(inDoubles(result), expected, NORM_INF), share * norm(expected, NORM_INF))
                << depth << " at " << scale;
        }
    }
}

TEST(Prior, ShortensWhatAllFacesShareAndHasATranspose)
{
    const LinearSettings settings = settingsWithPrior();
    const Mat samples = randomPeople(settings.space, {2}).front().samples;
    std::array<Mat, 2> plain;
    std::array<Mat, 2> whitened;
    for (int i = 0; i < 2; ++i)
    {
        settings.space.decode(samples.ptr(i), plain[i]);
        whitened[i] = plain[i].clone();
        settings.prior.apply(whitened[i]);
    }
    EXPECT_LT(std::abs(whitened[0].dot(whitened[1])), plain[0].dot(plain[1]) / 3);
    const Mat transposed = plain[0].clone();
    settings.prior.applyTransposed(transposed);
    EXPECT_NEAR(transposed.dot(plain[1]), plain[0].dot(whitened[1]), 1e-5 * plain[0].dot(plain[0]));
}

TEST(Ridge, ScoresLikeTheExactSolutionInTheLearnedMetric)
{
    const LinearSettings settings = settingsWithPrior();
    const FeatureSpace& space = settings.space;
    std::vector<Person> people = randomPeople(space, std::vector<int>(41, 3));
    people[1].samples.row(0).copyTo(people[2].samples.row(0)); // One photo under two names
    const Mat negatives = randomPeople(space, {3}).front().samples;
    const TrainingSet photos(settings, people, negatives);
    const Mat gram = photos.gram({});
    Mat spent = gram.clone();
    const Templates templates = photos.toTemplates(solveRidge(spent, photos.people(), {}));

    people.push_back({41, negatives});
    EncodedProbes probes{Mat(gram.rows, space.length(), CV_8U)};
    Mat targets = Mat::zeros(gram.rows, templates.count() + 1, CV_64F);
    for (int row = 0; row < gram.rows; ++row)
    {
        Mat features;
        space.toValues(people[row / 3].samples.ptr(row % 3), probes.values.ptr(row));
        space.toFloats(probes.values.ptr(row), features);
        settings.prior.apply(features);
        probes.inverseLengths.push_back(1 / norm(features));
        targets.at<double>(row, row / 3) = 1;
    }
    Mat coefficients;
    solve(inDoubles(gram) + 0.01 * Mat::eye(gram.size(), CV_64F), targets.colRange(0, templates.count()),
          coefficients);
    Mat scores(coefficients.size(), CV_64F);
    templates.score(probes, scores);
    for (int person = 0; person < scores.cols; ++person)
        scores.col(person) *= templates.length(person);
    EXPECT_LT(norm(scores, inDoubles(gram) * coefficients, NORM_INF), 0.08);
    EXPECT_LT(norm(scores, inDoubles(gram) * coefficients, NORM_L1) / static_cast<double>(scores.total()),
              0.005);
}

TEST(Sketches, EstimateSmallCosines)
{
    constexpr int kLength = 15360;
    Mat vectors(41, kLength, CV_32F);
    RNG(1).fill(vectors, RNG::NORMAL, 0, 1);
    Mat sketches(vectors.rows, sketchLength(kLength), CV_8U);
    for (int row = 0; row < vectors.rows; ++row)
    {
        if (row > 0)
            vectors.row(row) += vectors.row(0) * (row - 20) / 60;
        makeSketch(vectors.row(row), sketches.row(row));
    }
    std::vector<double> cosines(40);
    estimateCosines(sketches.row(0), sketches.rowRange(1, 41), kLength, cosines.data());
    for (int row = 1; row < vectors.rows; ++row)
        EXPECT_NEAR(cosines[row - 1],
                    vectors.row(0).dot(vectors.row(row)) / norm(vectors.row(0)) / norm(vectors.row(row)),
                    0.035);
}

TEST(Partition, OnlyManyPeopleWithAPriorGetSmallerGroups)
{
    LinearSettings settings = settingsWithPrior();
    const std::vector<Person> fewPhotos = randomPeople(settings.space, {5, 5});
    EXPECT_EQ(mostGroupPhotos(settings, fewPhotos), 1024);
    EXPECT_EQ(mostGroupPhotos(settings, randomPeople(settings.space, {250, 250})), 2048);
    settings.prior = {};
    EXPECT_EQ(mostGroupPhotos(settings, fewPhotos), 2048);
}

TEST(Partition, KeepsEverybodyOnceAndNoPartTooLarge)
{
    const FeatureSpace space(2, 64, FeatureSpace::Coding::CentredLevels);
    for (int seed = 1; seed <= 20; ++seed)
    {
        RNG random(seed);
        std::vector<int> counts(random.uniform(1, 200));
        for (int& count : counts)
            count = random.uniform(0, 10) == 0 ? random.uniform(1, 400) : random.uniform(1, 9);
        std::set<int> labels;
        for (const std::vector<Person>& part : partition(space, randomPeople(space, counts), 600))
        {
            EXPECT_GT(countPhotosUsed(part), 0);
            EXPECT_LE(countPhotosUsed(part), 600);
            for (const Person& member : part)
                EXPECT_TRUE(labels.insert(member.label).second);
        }
        EXPECT_EQ(labels.size(), counts.size());
    }
}

} // namespace
} // namespace cv::xface
