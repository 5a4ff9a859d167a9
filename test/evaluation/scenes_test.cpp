// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/scenes.hpp"

#include <gtest/gtest.h>

#include <set>

namespace xfacekit {
namespace {

/// A crop's one pixel holds its person and its take.
Subjects numberedSubjects(int first, int people, int takes, int cropsInTake)
{
    Subjects subjects;
    for (int person = first; person < first + people; ++person)
    {
        Subject& subject = subjects.emplace_back(Subject{std::to_string(person), {}});
        for (int take = 0; take < takes; ++take)
            subject.takes.emplace_back(cropsInTake, cv::Mat(1, 1, CV_32S, cv::Scalar(100 * person + take)));
    }
    return subjects;
}

TEST(Scenes, NoTakeIsBothEnrolledAndTested)
{
    const Subjects subjects = numberedSubjects(0, 8, 4, 3);
    const Subjects others = numberedSubjects(8, 6, 9, 1);
    for (int seed = 0; seed < 10; ++seed)
    {
        const Split split = drawGallery(subjects, others, {2, 5, 3, 40}, seed);
        EXPECT_EQ(split.gallery.size(), 2 * 5 + 3 * 5);
        EXPECT_EQ(split.probes.size(), 2 * 2 * 3);
        EXPECT_EQ(split.strangers.size(), 40);
        std::set<int> takes;
        std::set<int> people;
        for (int i = 0; i < split.gallery.size(); ++i)
        {
            const int take = *takes.insert(split.gallery.images[i].at<int>(0)).first;
            people.insert(take / 100);
            EXPECT_EQ(split.gallery.names.at(split.gallery.labels[i]), std::to_string(take / 100));
        }
        for (int i = 0; i < split.probes.size(); ++i)
        {
            const int take = split.probes.images[i].at<int>(0);
            EXPECT_EQ(takes.count(take), 0U);
            EXPECT_EQ(split.gallery.names.at(split.probes.labels[i]), std::to_string(take / 100));
        }
        for (const cv::Mat& stranger : split.strangers.images)
            EXPECT_EQ(people.count(stranger.at<int>(0) / 100), 0U);
    }
}

TEST(Scenes, AlterationsLeaveTheOriginalsAlone)
{
    const Subjects plain = {{"Ann", {{cv::Mat(100, 50, CV_8U, cv::Scalar(90))}}}};
    EXPECT_EQ(cv::countNonZero(altered(plain, withMask)[0].takes[0][0] == 200), 42 * 40);
    EXPECT_EQ(cv::countNonZero(altered(plain, withSunglasses)[0].takes[0][0] == 15), 18 * 40);
    EXPECT_EQ(cv::countNonZero(plain[0].takes[0][0] != 90), 0);
}

} // namespace
} // namespace xfacekit
