// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The ridge classifier's algebra against OpenCV's own, in double precision.

#include "learn/cholesky.hpp"
#include "score/linear/partition.hpp"
#include "score/linear/ridge.hpp"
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
std::vector<Member> randomMembers(const FeatureSpace& space, const std::vector<int>& photoCounts)
{
    RNG random(photoCounts.size());
    std::vector<Member> members;
    for (const int count : photoCounts)
    {
        members.push_back({static_cast<int>(members.size()), Mat(count, space.packedLength(), CV_8U)});
        random.fill(members.back().photos, RNG::UNIFORM, 0, 256);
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

TEST(Ridge, ScoresLikeTheExactSolutionInTheLearnedMetric)
{
    const FeatureSpace space(12, 128, true);
    std::vector<Member> members = randomMembers(space, std::vector<int>(41, 3));
    members[1].photos.row(0).copyTo(members[2].photos.row(0)); // One photo under two names
    const TrainingSet photos({space, face::CLASSIFIER_RIDGE, true}, members);
    const Mat gram = photos.gram({});
    Mat spent = gram.clone();
    const Templates templates =
        photos.toTemplates(solveRidge(spent, photos.people(), photoWorths(members), {}));

    Mat values(gram.rows, space.length(), CV_8U);
    Mat targets = Mat::zeros(gram.rows, templates.count(), CV_64F);
    for (int row = 0; row < gram.rows; ++row)
    {
        space.unpackValues(members[row / 3].photos.ptr(row % 3), values.ptr(row));
        targets.at<double>(row, row / 3) = 1;
    }
    Mat coefficients;
    solve(inDoubles(gram) + 0.01 * Mat::eye(gram.size(), CV_64F), targets, coefficients);
    Mat scores(targets.size(), CV_64F);
    templates.score(Probes(space, values), scores);
    EXPECT_LT(norm(scores, inDoubles(gram) * coefficients, NORM_INF), 0.08);
    EXPECT_LT(norm(scores, inDoubles(gram) * coefficients, NORM_L1) / static_cast<double>(scores.total()),
              0.005);
}

TEST(Partition, KeepsEverybodyOnceAndNoPartTooLarge)
{
    const FeatureSpace space(2, 64, true);
    for (int seed = 1; seed <= 20; ++seed)
    {
        RNG random(seed);
        std::vector<int> counts(random.uniform(1, 200));
        for (int& count : counts)
            count = random.uniform(0, 10) == 0 ? random.uniform(1, 400) : random.uniform(1, 9);
        std::set<int> labels;
        for (const std::vector<Member>& part : partition(space, randomMembers(space, counts), 600))
        {
            EXPECT_GT(countPhotosUsed(part), 0);
            EXPECT_LE(countPhotosUsed(part), 600);
            for (const Member& member : part)
                EXPECT_TRUE(labels.insert(member.label).second);
        }
        EXPECT_EQ(labels.size(), counts.size());
    }
}

} // namespace
} // namespace cv::xface
