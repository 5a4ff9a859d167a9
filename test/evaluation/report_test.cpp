// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The comparison on a user's photos, and its page.

#include "xfacekit/report.hpp"
#include "xfacekit/synthetic.hpp"

#include <gtest/gtest.h>

namespace xfacekit {
namespace {

bool contains(const std::string& text, const std::string& part)
{
    return text.contains(part);
}

TEST(Comparison, TakesMixedSizesAndPeopleWithOnePhoto)
{
    FaceSet faces = syntheticFaces(5, 4, {{46, 56}});
    faces.images[3] = syntheticFace(0, 3, {{300, 280}});
    faces.names.emplace_back("alone");
    faces.add(syntheticFace(5, 0), 5, "alone/0.png");
    std::vector<double> shares;
    const Comparison comparison = compareOn(faces, contendersNamed(usualContenderNames()), {0, 2},
                                            [&](double share) { shares.push_back(share); });

    EXPECT_TRUE(contains(comparison.method, "21 photos of 6 people, at 46x56"));
    for (const Standing& standing : comparison.standings)
    {
        ASSERT_EQ(standing.closed.size(), 2U);
        EXPECT_EQ(standing.closed[0].probes.size(), 10U);
        EXPECT_FALSE(standing.strangers.empty());
    }
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
}

TEST(Comparison, WorksFromTwoPeopleAndThreePhotos)
{
    const FaceSet faces = syntheticFaces(2, 2, {{46, 56}});
    const auto contenders = contendersNamed(usualContenderNames());
    EXPECT_EQ(comparisonTable(compareOn(faces.subset({0, 1, 2}), contenders)).rows.size(), 6U);
    EXPECT_THROW(compareOn(faces.people(0, 1), contenders), cv::Exception);
    EXPECT_THROW(compareOn(faces.photos(0, 1), contenders), cv::Exception);
}

TEST(Comparison, SamplesPeopleFromALargeSet)
{
    const Comparison comparison =
        compareOn(syntheticFaces(12, 4, {{24, 28}}), contendersNamed({"Eigen"}), {2, 1, 300, 10});
    EXPECT_EQ(comparison.standings[0].closed[0].probes.size(), 5U * 2);
}

TEST(Comparison, LeavesOutCopiesWithinAPersonOnly)
{
    FaceSet faces = syntheticFaces(2, 2, {{24, 28}});
    faces.add(faces.images[0].clone(), 0, "copy.png");
    faces.add(faces.images[0].clone(), 1, "misfiled.png");
    const LoadedFaces loaded = withoutRepeats({faces, {}});
    EXPECT_EQ(loaded.faces.labels, (std::vector{0, 0, 1, 1, 1}));
    ASSERT_EQ(loaded.skipped.size(), 1U);
    EXPECT_EQ(loaded.skipped[0].file, "copy.png");
    EXPECT_EQ(loaded.skipped[0].reason, "the same picture as person_00000/000.png");
}

TEST(Report, FindsTheMisfiledPhotoAndKeepsNamesAsText)
{
    FaceSet faces = syntheticFaces(8, 8, {{92, 112}, 0, 0.5, 0.5});
    faces.labels[20] = 5;
    faces.names[2] = "<script>alert(1)</script>";
    faces.names[5] = "\"><img src=x onerror='x()'> %s &amp;";
    faces.files[20] = "</figcaption><b>.png";
    const auto contenders = contendersNamed({"L12D2PCANet"});
    const Answers heldOut = crossValidate(faces, contenders[0]);
    ASSERT_EQ(suspectPhotos(heldOut, 50), std::vector{20});
    EXPECT_EQ(heldOut[20].label, 2);

    const std::string page = htmlReport({faces, {{"<i>.txt", "<u>"}}}, compareOn(faces, contenders, {0, 1}),
                                        "L12D2PCANet", heldOut);
    for (const char* markup : {"<script", "<img src=x", "<b>.png", "<i>", "<u>", "&amp;"})
        EXPECT_FALSE(contains(page, markup)) << markup;
    EXPECT_TRUE(contains(page, "&#60;script&#62;alert(1)"));
    EXPECT_TRUE(contains(page, "data:image/png;base64,iVBORw0KGgo"));
    EXPECT_TRUE(contains(page, "<svg"));
}

} // namespace
} // namespace xfacekit
