// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Each method against its equations, worked out again in double precision with OpenCV's own algebra.

#include "opencv2/xface.hpp"

#include "gallery/gallery.hpp"
#include "xfacekit/synthetic.hpp"

#include <gtest/gtest.h>

namespace {

using namespace cv;
using namespace cv::face;
using xfacekit::FaceSet;

constexpr int kPeople = 5;
constexpr int kPhotos = 3;
constexpr int kWidth = 14;
constexpr int kHeight = 16;

FaceSet smallFaces(int photos = kPhotos)
{
    return xfacekit::syntheticFaces(kPeople, photos).resized({kWidth, kHeight});
}

template <typename Recognizer, typename Params>
Ptr<Recognizer> trained(const Params& params, const FaceSet& faces)
{
    Ptr<Recognizer> model = Recognizer::create(params);
    model->train(faces.images, faces.labels);
    return model;
}

SubspaceParams paperParams(int components = 0)
{
    SubspaceParams params = SubspaceParams::paper({kWidth, kHeight});
    params.components = components;
    return params;
}

Mat doubles(const Mat& values)
{
    return Mat_<double>(values);
}

/// One row for each image.
Mat asRows(const FaceSet& faces)
{
    Mat rows;
    for (const Mat& image : faces.images)
        rows.push_back(doubles(image).reshape(1, 1));
    return rows;
}

Mat centred(const Mat& rows)
{
    Mat mean;
    reduce(rows, mean, 0, REDUCE_AVG);
    return rows - repeat(mean, rows.rows, 1);
}

/// Each image less the mean of its person.
Mat withinRows(const FaceSet& faces)
{
    Mat rows;
    for (int person = 0; person < kPeople; ++person)
        rows.push_back(centred(asRows(faces.people(person, person + 1))));
    return rows;
}

/// For each image, the mean of its person.
Mat meanRows(const FaceSet& faces)
{
    return asRows(faces) - withinRows(faces);
}

/// The columns of all the images that these rows hold, as rows.
Mat columnsOf(const Mat& rows)
{
    Mat columns;
    for (int row = 0; row < rows.rows; ++row)
        columns.push_back(Mat(rows.row(row).reshape(1, kHeight).t()));
    return columns;
}

/// The matrix that projects onto the leading right singular vectors.
Mat leadingProjector(const Mat& rows, int rank)
{
    const Mat basis = SVD(rows).vt.rowRange(0, rank);
    return basis.t() * basis;
}

double offIdentity(const Mat& square)
{
    return norm(square, Mat::eye(square.size(), CV_64F), NORM_INF);
}

TEST(PaperDci, CommonImagesProjectionAndDistancesFollowEquations9To11)
{
    constexpr int kRank = 4;
    const FaceSet faces = smallFaces();
    DCIParams params = DCIParams::paper({kWidth, kHeight});
    params.rank = kRank;
    const auto model = trained<DCI>(params, faces);
    const Mat keep =
        Mat::eye(kHeight, kHeight, CV_64F) - leadingProjector(columnsOf(withinRows(faces)), kRank);
    const Mat probe = smallFaces(kPhotos + 1).images[kPhotos];

    std::vector<Mat> images;
    model->getCommonImages(images);
    ASSERT_EQ(images.size(), kPeople);
    Mat commonRows;
    for (int person = 0; person < kPeople; ++person)
    {
        const Mat common = keep * meanRows(faces).row(person * kPhotos).reshape(1, kHeight);
        commonRows.push_back(common.reshape(1, 1));
        EXPECT_LT(norm(doubles(images[person]), common, NORM_INF), 0.01);
        EXPECT_NEAR(model->verify(probe, person), norm(keep * doubles(probe), common), 0.05);
    }

    EXPECT_EQ(model->getRank(), kRank);
    const Mat projection = doubles(model->getProjection());
    ASSERT_EQ(projection.size(), Size(kHeight, kHeight - kRank));
    EXPECT_LT(offIdentity(projection * projection.t()), 1e-3);
    const Mat leading = projection.rowRange(0, 3);
    EXPECT_LT(norm(leading.t() * leading, leadingProjector(columnsOf(centred(commonRows)), 3), NORM_INF),
              1e-3);
}

TEST(PaperDci, ChoosesTheRankOfAPlantedVariation)
{
    // People differ faintly everywhere, and their photos strongly in the top three rows alone.
    RNG random(1);
    FaceSet faces;
    for (int person = 0; person < kPeople; ++person)
    {
        Mat face(kHeight, kWidth, CV_8U);
        random.fill(face, RNG::UNIFORM, 120, 130);
        for (int photo = 0; photo < 6; ++photo)
        {
            random.fill(face.rowRange(0, 3), RNG::UNIFORM, 0, 256);
            faces.add(face.clone(), person, "");
        }
    }
    const DCIParams params = DCIParams::paper({kWidth, kHeight});
    EXPECT_EQ(trained<DCI>(params, faces)->getRank(), 3);
    EXPECT_EQ(trained<DCI>(params, smallFaces(1))->getRank(), 0);
}

TEST(DefaultDci, ItsFeaturesAreTheProjectionOfItsEdgeMaps)
{
    const FaceSet faces = xfacekit::syntheticFaces(8, 1);
    DCIParams params;
    params.rank = 6;
    const auto model = trained<DCI>(params, faces);
    EXPECT_EQ(model->getRank(), 6);

    // With nothing taken out, a common image of one photo is that photo's edge maps.
    params.rank = 0;
    std::vector<Mat> maps;
    trained<DCI>(params, faces)->getCommonImages(maps);
    ASSERT_EQ(maps[0].size(), Size(8, 200));
    EXPECT_NEAR(norm(maps[0]), 1024, 2);

    Mat first;
    Mat second;
    model->getFeatures(faces.images[0], first);
    model->getFeatures(faces.images[1], second);
    const Mat expected = (model->getProjection() * (maps[0] - maps[1])).t();
    EXPECT_LT(norm(first - second, expected.reshape(1, 1), NORM_INF), 0.01);
}

TEST(DefaultDci, AMirrorImageOrADimmerCopyIsTheSameFace)
{
    const Mat face = xfacekit::syntheticFace(0, 0);
    Mat mirrored;
    flip(face, mirrored, 1);
    EXPECT_LT(DCI::create()->compare(face, mirrored), 0.5);
    EXPECT_LT(DCI::create()->compare(face, Mat(face / 2)), 5);
}

TEST(DefaultDci, CompareIsAGalleryOfOnePhoto)
{
    const FaceSet faces = xfacekit::syntheticFaces(2, 2);
    for (const Mat& other : faces.images)
    {
        const auto enrolled = [](const Mat& face, const Mat& probe) {
            const Ptr<DCI> model = DCI::create();
            model->train(std::vector{face}, std::vector{0});
            return model->verify(probe, 0);
        };
        const double distance = DCI::create()->compare(faces.images[0], other);
        EXPECT_LT(std::min(std::abs(distance - enrolled(faces.images[0], other)),
                           std::abs(distance - enrolled(other, faces.images[0]))),
                  0.01);
    }
}

TEST(Dcv, ProjectsOntoTheCommonVectors)
{
    const FaceSet faces = smallFaces();
    const Mat projection = doubles(trained<DCV>(paperParams(), faces)->getProjection());
    ASSERT_EQ(projection.rows, kPeople - 1);
    EXPECT_LT(norm(withinRows(faces) * projection.t(), NORM_INF), 0.01);

    const Mat means = centred(meanRows(faces));
    const Mat common = means - means * leadingProjector(withinRows(faces), kPeople * (kPhotos - 1));
    EXPECT_LT(norm(projection.t() * projection, leadingProjector(common, kPeople - 1), NORM_INF), 1e-4);
}

TEST(Dcv, KeepsANullSpaceWhenPhotosOutnumberPixels)
{
    const FaceSet faces = smallFaces(60);
    EXPECT_EQ(trained<DCV>(paperParams(), faces)->getProjection().rows, kPeople - 1);
}

TEST(DirectLda, DiagonalizesBothScattersInTheSpanOfTheMeans)
{
    const FaceSet faces = smallFaces(8);
    const Mat projection = doubles(trained<DirectLDA>(paperParams(), faces)->getProjection());
    ASSERT_EQ(projection.rows, kPeople - 1);
    const Mat means = centred(meanRows(faces));
    EXPECT_LT(norm(projection * leadingProjector(means, kPeople - 1), projection, NORM_INF), 1e-4);

    Mat between;
    Mat within;
    mulTransposed(means * projection.t(), between, true);
    mulTransposed(withinRows(faces) * projection.t(), within, true);
    for (const Mat& scatter : {between, within})
        EXPECT_LT(norm(scatter, Mat::diag(scatter.diag()), NORM_INF), 1e-4 * norm(scatter, NORM_INF));

    // The best direction comes first, and the within-class scatter is white but for its regularization.
    const Mat_<double> ratios = between.diag() / within.diag();
    EXPECT_TRUE(std::ranges::is_sorted(ratios, std::greater<>()));
    EXPECT_LT(offIdentity(within / norm(within, NORM_INF)), 0.2);
    EXPECT_LT(norm(doubles(trained<DirectLDA>(paperParams(1), faces)->getProjection()),
                   projection.row(0) / norm(projection.row(0))),
              1e-4);
}

/// Checks that each direction is a fixed point of Algorithm 1 on the rows, deflated by the earlier ones.
void expectL1Directions(const Mat& directions, Mat rows)
{
    EXPECT_LT(offIdentity(directions * directions.t()), 1e-3);
    for (int index = 0; index < directions.rows; ++index)
    {
        const Mat direction = directions.row(index);
        const Mat polarities = doubles(rows * direction.t() >= 0) * (2.0 / 255) - 1;
        const Mat next = polarities.t() * rows;
        EXPECT_LT(norm(next / norm(next), direction), 1e-2) << "direction " << index;
        rows -= rows * direction.t() * direction;
    }
}

TEST(L1Pca, FindsFixedPointsOverWholeImages)
{
    const FaceSet faces = smallFaces();
    const Mat directions = doubles(trained<L1PCA>(paperParams(4), faces)->getProjection());
    ASSERT_EQ(directions.size(), Size(kWidth * kHeight, 4));
    expectL1Directions(directions, centred(asRows(faces)));
    EXPECT_EQ(trained<L1PCA>(paperParams(), faces)->getProjection().rows, faces.size() - 1);
    EXPECT_EQ(trained<L1PCA>(paperParams(), smallFaces(30))->getProjection().rows, 100);
}

TEST(L12dPca, FindsFixedPointsOverRowsAndComparesAlongThem)
{
    const FaceSet faces = smallFaces();
    const auto model = trained<L12DPCA>(paperParams(4), faces);
    const Mat directions = doubles(model->getProjection());
    ASSERT_EQ(directions.size(), Size(kWidth, 4));
    expectL1Directions(directions, centred(asRows(faces)).reshape(1, faces.size() * kHeight));

    const Mat difference = doubles(faces.images.back()) - doubles(faces.images[0]);
    EXPECT_NEAR(model->compare(faces.images.back(), faces.images[0]), norm(difference * directions.t()),
                0.01);
}

TEST(L12dPca, ItsSvmPutsTwoPhotosOnTheMargins)
{
    const FaceSet faces = smallFaces(1).people(0, 2);
    const auto model = trained<L12DPCA>(paperParams(), faces);
    const double gap = norm(faces.images[0], faces.images[1]);
    EXPECT_NEAR(model->verify(faces.images[0], 0), 0, gap / 100);
    EXPECT_NEAR(model->verify(faces.images[0], 1), gap / std::sqrt(2), gap / 100);
}

TEST(L1Pca, ItsSvmNamesThePeopleOfEveryGroup)
{
    const FaceSet faces = xfacekit::syntheticFaces(201, 1, {{kWidth, kHeight}});
    std::vector<int> labels;
    std::vector<double> distances;
    trained<L1PCA>(paperParams(), faces)->predictBatch(faces.images, labels, distances);
    EXPECT_EQ(labels, faces.labels);
}

TEST(Dcv, MatchesTheNearestPhoto)
{
    const FaceSet faces = smallFaces();
    const auto model = trained<DCV>(paperParams(), faces);
    const Mat projection = doubles(model->getProjection());
    const Mat probe = smallFaces(kPhotos + 1).images.back();
    double nearest = DBL_MAX;
    for (const Mat& photo : faces.people(0, 1).images)
        nearest =
            std::min(nearest, norm(Mat(doubles(probe) - doubles(photo)).reshape(1, 1) * projection.t()));
    EXPECT_NEAR(model->verify(probe, 0), nearest, 0.01);
}

TEST(Baselines, OnePersonIsMatchedWithoutAProjection)
{
    const FaceSet faces = smallFaces();
    const auto model = trained<DCV>(paperParams(), faces.subset({0}));
    EXPECT_EQ(model->verify(faces.images[0], 0), 0);
    EXPECT_NEAR(model->verify(faces.images.back(), 0), norm(faces.images[0], faces.images.back()), 0.01);
}

TEST(Params, AreCheckedByName)
{
    const auto messageOf = [](const auto& create) -> std::string {
        try
        {
            create();
        }
        catch (const Exception& error)
        {
            return error.err;
        }
        return "";
    };
    DCIParams dci;
    dci.rank = -2;
    EXPECT_EQ(messageOf([&] { DCI::create(dci); }), "rank is -2, but must be from -1 to 1000");
    EXPECT_EQ(messageOf([] { DCV::create(paperParams(-1)); }),
              "components is -1, but must be from 0 to 1000");
    EXPECT_EQ(messageOf([] { DirectLDA::create(SubspaceParams::paper({32, 257})); }),
              "workingSize.height is 257, but must be from 8 to 256");
    dci = DCIParams::paper({32, 32});
    dci.edgeMaps = true;
    EXPECT_EQ(messageOf([&] { DCI::create(dci); }),
              "workingSize is 32x32, but must be 48x60 while edgeMaps is set");
    EXPECT_THROW(DCI::create()->getRank(), Exception);
    EXPECT_THROW(DCV::create()->getProjection(), Exception);
}

TEST(Gallery, ThinningSharesPhotosOutEvenly)
{
    const auto countsAfterThinning = [](const std::vector<int>& counts, int photos) {
        std::vector<xface::Person> people(counts.size());
        for (size_t person = 0; person < counts.size(); ++person)
            people[person] = {static_cast<int>(person), Mat::zeros(counts[person], 1, CV_8S)};
        const xface::Gallery thinned = xface::Gallery(people).thinned(photos);
        std::vector<int> kept(counts.size());
        for (const xface::Person& person : thinned.people())
            kept[person.label] = person.samples.rows;
        return kept;
    };
    EXPECT_EQ(countsAfterThinning({500, 3, 40}, 1000), (std::vector{500, 3, 40}));
    EXPECT_EQ(countsAfterThinning({500, 3, 40}, 23), (std::vector{10, 3, 10}));
    EXPECT_EQ(countsAfterThinning({5, 5, 5, 5}, 4), (std::vector{2, 0, 2, 0}));
}

} // namespace
