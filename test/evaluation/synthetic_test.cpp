// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/synthetic.hpp"
#include "xfacekit/trial.hpp"

#include <gtest/gtest.h>

namespace xfacekit {
namespace {

unsigned checksum(const cv::Mat1b& image)
{
    unsigned sum = 0;
    for (const uchar pixel : image)
        sum = sum * 31 + pixel;
    return sum;
}

TEST(Synthetic, PixelsAreTheSameOnEveryPlatform)
{
    EXPECT_EQ(checksum(syntheticFace(0, 0)), 3825114956U);
    EXPECT_EQ(checksum(syntheticFace(19999, 4, {{42, 48}, 7})), 461173210U);
}

TEST(Synthetic, ASetHoldsThePhotosThatAreDrawnSingly)
{
    const FaceSet faces = syntheticFaces(3, 2);
    ASSERT_EQ(faces.labels, (std::vector{0, 0, 1, 1, 2, 2}));
    EXPECT_EQ(faces.files[5], "person_00002/001.png");
    EXPECT_EQ(checksum(faces.images[5]), checksum(syntheticFace(2, 1)));
    EXPECT_NE(checksum(faces.images[5]), checksum(faces.images[4]));
}

TEST(Synthetic, DrawsAnySizeAndStrength)
{
    for (const cv::Size size : {cv::Size(1, 1), {3, 200}, {47, 5}, {401, 333}})
        EXPECT_EQ(syntheticFace(1, 1, {size, 0, 4, 4, 4}).size(), size);
    EXPECT_EQ(checksum(syntheticFace(1, 0, {{64, 64}, 0, 0, 0, 0})),
              checksum(syntheticFace(1, 1, {{64, 64}, 0, 0, 0, 0})));
}

TEST(Synthetic, RefusesBadOptions)
{
    EXPECT_THROW(syntheticFace(0, 0, {{0, 5}}), cv::Exception);
    EXPECT_THROW(syntheticFace(0, 0, {{9, 9}, 0, NAN}), cv::Exception);
    EXPECT_THROW(syntheticFaces(-1, 2), cv::Exception);
}

TEST(Synthetic, IsNeitherTrivialNorHopelessForLbph)
{
    const Trial trial = runTrial(contendersNamed({"LBPH"})[0], randomSplit(syntheticFaces(20, 6), {2}, 0));
    EXPECT_GT(accuracy(trial.probes), 40);
    EXPECT_LT(accuracy(trial.probes), 95);
}

TEST(FaceSet, SubsetsKeepLabelsAndNames)
{
    const FaceSet faces = syntheticFaces(4, 3, {{8, 8}});
    const FaceSet part = faces.people(1, 3).photos(2, 99);
    EXPECT_EQ(part.files, (std::vector<std::string>{"person_00001/002.png", "person_00002/002.png"}));
    EXPECT_EQ(part.labels, (std::vector{1, 2}));
    EXPECT_EQ(part.names, faces.names);
    EXPECT_EQ(part.peopleCount(), 2);
    EXPECT_EQ(part.resized({5, 6}).images[1].size(), cv::Size(5, 6));
    EXPECT_EQ(part.images[1].size(), cv::Size(8, 8));
    EXPECT_THROW(faces.subset({12}), cv::Exception);
}

} // namespace
} // namespace xfacekit
