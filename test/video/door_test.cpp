// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "door_trial.hpp"

#include <gtest/gtest.h>

namespace {

TEST(RealFaces, AtTheDoorMostClipsAreOneVisitWithTheRightName)
{
    const char* data = std::getenv("XFACE_TEST_DATA");
    if (data == nullptr)
        GTEST_SKIP() << "XFACE_TEST_DATA does not name a folder of face sets";
    const std::vector<door::Clip> clips = door::readClips(std::string(data) + "/door");
    const auto people = door::byPerson(clips);
    door::Counts counts;
    for (const xfacekit::FaceSet& crowd : {xfacekit::FaceSet(), door::readCrowd(std::string(data) + "/lfw")})
    {
        door::addTrial(counts, clips, {people.at(0)[0], people.at(2)[0]}, crowd);
        door::addTrial(counts, clips, {people.at(1)[0], people.at(3)[0], people.at(4)[0]}, crowd);
    }
    EXPECT_GE(counts.right, 0.95 * counts.enrolledClips);
    EXPECT_LE(counts.named, 0.03 * counts.strangersClips);
}

} // namespace
