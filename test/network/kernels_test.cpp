// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The kernels of each instruction set that this CPU has, against cv::filter2D and plain loops.

#include "extract/pcanet/network.hpp"
#include "input/working_crop.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include <utility>

namespace cv::xface {
namespace {

std::vector<const Kernels*> allKernels()
{
    std::vector<const Kernels*> tables;
    for (const Kernels* const* table = supportedKernels(); *table != nullptr; ++table)
        tables.push_back(*table);
    return tables;
}

Mat randomMat(int rows, int cols, int type, int low, int high)
{
    Mat values(rows, cols, type);
    RNG(rows * 1000 + cols).fill(values, RNG::UNIFORM, low, high);
    return values;
}

Mat asDoubles(const Mat& values)
{
    Mat doubles;
    values.convertTo(doubles, CV_64F);
    return doubles;
}

/// A smooth texture, black and white noise, a saturated patch, and flat black and white.
std::vector<Mat> hardCrops(Size size)
{
    Mat smooth;
    resize(randomMat(size.height / 2, size.width / 2, CV_8U, 0, 256), smooth, size, 0, 0, INTER_LINEAR_EXACT);
    Mat patched = smooth.clone();
    patched(Rect(0, 0, size.width / 2, size.height / 2)).setTo(255);
    std::vector<Mat> crops{smooth, randomMat(size.height, size.width, CV_8U, 0, 2) * 255, patched,
                           Mat(size, CV_8U, Scalar(0)), Mat(size, CV_8U, Scalar(255))};
    for (Mat& crop : crops)
        crop = makeWorkingCrop(crop, size);
    return crops;
}

/// Seeded settings at odd and even sizes, after the defaults and the paper's.
NetworkSettings settingsNumber(int number)
{
    NetworkSettings settings{Norm::L1, number % 2 == 0,
                             number / 2 == 1 ? face::NetworkParams::paper() : face::NetworkParams()};
    if (number < 4)
        return settings;
    RNG random(number);
    const auto coin = [&] { return random.uniform(0, 1000) < 500; };
    face::NetworkParams& params = settings.params;
    params.filterSize = 3 + 2 * random.uniform(0, 3);
    params.workingSize.width = random.uniform(2 * params.filterSize, 70);
    params.workingSize.height = random.uniform(2 * params.filterSize, 40);
    params.paperFilters = coin();
    params.firstFilters = random.uniform(1, params.filterSize + 1);
    params.secondFilters = random.uniform(1, params.paperFilters ? params.filterSize + 1 : 9);
    params.blockSize.width = random.uniform(3, 15);
    params.blockSize.height = random.uniform(3, 15);
    params.blockOverlap.width = random.uniform(0, params.blockSize.width * 2 / 3);
    params.blockOverlap.height = random.uniform(0, params.blockSize.height * 2 / 3);
    params.logarithm = coin();
    params.mirror = coin();
    params.plainCounts = coin();
    params.softCodes = coin();
    checkSettings(settings);
    return settings;
}

Network learnOn(const NetworkSettings& settings, const Mat& crop)
{
    return Network::learn(settings, {{0}, [&](int) { return crop; }});
}

constexpr int kSettings = 24;

/// The weight of a pixel in the block around a tile, along one axis.
int weightIn(int tile, int position, int size, int overlap, bool plain)
{
    const int start = tile * (size - overlap) - overlap / 2;
    if (position < start || position >= start + size)
        return 0;
    return !plain && overlap > 0 && position / (size - overlap) == tile ? 3 : 1;
}

/// The levels of one block, counted pixel by pixel in the code maps of each view.
Mat plainLevels(const face::NetworkParams& params, const std::vector<std::vector<Mat>>& views, Size panel,
                Point tile)
{
    const int bins = 1 << params.secondFilters;
    Mat_<double> counts(1, params.firstFilters * bins, 0.0);
    for (int i = 0; i < panel.area(); ++i)
    {
        const Point pixel(i % panel.width, i / panel.width);
        const int weight =
            weightIn(tile.x, pixel.x, params.blockSize.width, params.blockOverlap.width, params.plainCounts) *
            weightIn(tile.y, pixel.y, params.blockSize.height, params.blockOverlap.height,
                     params.plainCounts);
        for (size_t view = 0; view < views.size() && weight > 0; ++view)
            for (int map = 0; map < params.firstFilters; ++map)
                counts(map * bins + views[view][map].at<uchar>(pixel)) += weight;
    }
    const double total = sum(counts)[0] / params.firstFilters;
    if (params.plainCounts)
        return counts * std::min(1.0, 127 / total);
    Mat highestCodes = counts.reshape(1, params.firstFilters).col(bins - 1);
    double fewest = 0;
    minMaxLoc(highestCodes, &fewest);
    const double flat = std::max(0.0, fewest - std::floor(2 * total / bins));
    highestCodes -= flat;
    Mat roots;
    sqrt(counts * bins / std::max(total - flat, std::ceil(total / 4)), roots);
    return min(5 * roots, 15);
}

class EachInstructionSet : public testing::TestWithParam<const Kernels*>
{
};

TEST_P(EachInstructionSet, CodesAreTheSignsThatFilter2DGives)
{
    for (int number = 0; number < kSettings; ++number)
    {
        const NetworkSettings settings = settingsNumber(number);
        const std::vector<Mat> crops = hardCrops(settings.params.workingSize);
        const Network network = learnOn(settings, crops.front());
        const int bits = settings.params.secondFilters;
        // Within this share of the full range from zero, 16-bit rounding may decide.
        const double margin = 1.5e-4 * settings.params.filterSize * settings.params.filterSize;
        double decided = 0;
        for (const Mat& crop : crops)
        {
            const std::vector<Mat> responses = network.stageMaps(crop, 2);
            const std::vector<Mat> codes = network.codeMaps(crop, *GetParam());
            for (int i = 0; std::cmp_less(i, responses.size()); ++i)
            {
                const Mat isSet = (codes[i / bits] & Scalar(1 << (i % bits))) != 0;
                ASSERT_EQ(countNonZero(isSet & (responses[i] < -margin)), 0) << "settings " << number;
                ASSERT_EQ(countNonZero(~isSet & (responses[i] > margin)), 0) << "settings " << number;
                decided += countNonZero(abs(responses[i]) > margin) /
                           static_cast<double>(crop.total() * responses.size());
            }
        }
        EXPECT_GT(decided, 2) << "of the three textured crops, with settings " << number;
    }
}

TEST_P(EachInstructionSet, LevelsAreTheCountsOfTheCodes)
{
    for (int number = 0; number < kSettings; ++number)
    {
        NetworkSettings settings = settingsNumber(number);
        settings.params.softCodes = false;
        const face::NetworkParams& params = settings.params;
        const Mat crop = hardCrops(params.workingSize)[2];
        const Network network = learnOn(settings, crop);
        std::vector<std::vector<Mat>> views{network.codeMaps(crop)};
        Mat flipped;
        flip(crop, flipped, 1);
        if (params.mirror)
            views.push_back(network.codeMaps(flipped));

        Mat levels(network.space().blocks(), network.space().blockLength(), CV_8U);
        network.describe(crop, levels.ptr(), *GetParam());
        const Size panel(params.mirror ? (crop.cols + 1) / 2 : crop.cols, crop.rows);
        const int across = divUp(panel.width, params.blockSize.width - params.blockOverlap.width);
        for (int block = 0; block < levels.rows; block += 1 + levels.rows / 23)
        {
            const Mat expected = plainLevels(params, views, panel, {block % across, block / across});
            ASSERT_LE(norm(asDoubles(levels.row(block).colRange(0, expected.cols)), expected, NORM_INF),
                      0.501)
                << "block " << block << " with settings " << number;
        }
    }
}

TEST_P(EachInstructionSet, LevelsAreThoseOfEveryOtherSet)
{
    for (int number = 0; number < kSettings; ++number)
    {
        const NetworkSettings settings = settingsNumber(number);
        const std::vector<Mat> crops = hardCrops(settings.params.workingSize);
        const Network network = learnOn(settings, crops.front());
        for (const Mat& crop : crops)
        {
            Mat levels(2, network.space().length(), CV_8U);
            network.describe(crop, levels.ptr(0), *GetParam());
            network.describe(crop, levels.ptr(1), *allKernels().back());
            ASSERT_EQ(norm(levels.row(0), levels.row(1), NORM_INF), 0) << "settings " << number;
        }
    }
}

TEST_P(EachInstructionSet, FloatProductsRoundLikeAPlainLoop)
{
    for (const auto& [rows, depth, cols] :
         {std::tuple(1, 1, 1), {7, 300, 3}, {23, 129, 16}, {13, 40, 150}, {1, 140, 150}})
    {
        const Mat a = randomMat(rows, depth, CV_32F, -1, 1);
        const Mat b = randomMat(depth, cols, CV_32F, -1, 1);
        Mat c(rows, cols, CV_32F, Scalar(1));
        GetParam()->multiplyAdd({a.ptr<float>(), depth}, 1, {b.ptr<float>(), cols}, {c.ptr<float>(), cols},
                                rows, depth, cols);
        for (int i = 0; i < rows * cols; ++i)
        {
            float expected = 1;
            for (int k = 0; k < depth; ++k)
            {
                const volatile float term =
                    a.at<float>(i / cols, k) * b.at<float>(k, i % cols); // Never fused
                expected += term;
            }
            ASSERT_EQ(c.at<float>(i / cols, i % cols), expected);
        }
    }
}

TEST_P(EachInstructionSet, ProductsOfPairsAreExact)
{
    for (const auto& [rows, depth, cols] : {std::tuple(1, 1, 1), {7, 200, 3}, {30, 32, 70}, {1, 140, 150}})
    {
        const Mat a = randomMat(rows, 2 * depth, CV_16S, SHRT_MIN, SHRT_MAX);
        const Mat columns = randomMat(cols, 2 * depth, CV_16S, -128, 128);
        const Mat b = columns.reshape(2).t();
        Mat c(rows, cols, CV_32S, Scalar(1));
        GetParam()->multiplyAddPairs({a.ptr<int>(), depth}, 1, {b.ptr<int>(), cols}, {c.ptr<int>(), cols},
                                     rows, depth, cols);
        // On ARM, OpenCV 4.6 converts int to double through float, so asDoubles(c) would round.
        const Mat_<double> expected = asDoubles(a) * asDoubles(columns).t();
        for (int i = 0; i < rows * cols; ++i)
            ASSERT_EQ(c.at<int>(i / cols, i % cols) - 1, expected(i / cols, i % cols));
    }
}

TEST_P(EachInstructionSet, FloatSumsAreRightAndThoseOfEveryOtherSet)
{
    for (const int length : {1, 16, 47, 512})
    {
        const Mat_<float> rows = randomMat(2, length, CV_32F, -1, 1);
        const Kernels& plain = *allKernels().back();
        std::array<float, 3> sums{};
        GetParam()->dotAndSquares(rows[0], rows[1], length, sums.data());
        EXPECT_NEAR(sums[0], rows.row(0).dot(rows.row(1)), 1e-4);
        EXPECT_EQ(sums, (std::array{plain.dot(rows[0], rows[1], length), plain.dot(rows[0], rows[0], length),
                                    plain.dot(rows[1], rows[1], length)}));
        EXPECT_EQ(GetParam()->dot(rows[0], rows[1], length), sums[0]);
        const float distance = GetParam()->squaredDistance(rows[0], rows[1], length);
        EXPECT_NEAR(distance, norm(rows.row(0), rows.row(1), NORM_L2SQR), 1e-3);
        EXPECT_EQ(distance, plain.squaredDistance(rows[0], rows[1], length));
    }
}

TEST_P(EachInstructionSet, CurvatureIsExactAtFullContrast)
{
    const Mat_<short> rows = randomMat(3, 63, CV_16S, 0, 2) * SHRT_MAX;
    const Mat wide = asDoubles(rows);
    EXPECT_EQ(GetParam()->sumCurvature(rows[1], rows.cols, rows.cols),
              norm(wide.row(0) + wide.row(2) - 2 * wide.row(1), NORM_L1));
}

TEST_P(EachInstructionSet, ByteProductsAreExactAtTheExtremes)
{
    constexpr int kDepth = 3 * kVectorBytes;
    Mat a = randomMat(7, kDepth, CV_8U, 0, 128);
    Mat b = randomMat(11, kDepth, CV_8S, -128, 128);
    a.row(0).setTo(127);
    b.row(0).setTo(-128);
    b.row(1).setTo(127);
    Mat dots = Mat::zeros(a.rows, b.rows, CV_32S);
    GetParam()->addDotProducts({a.ptr(), kDepth}, a.rows, {b.ptr<schar>(), kDepth}, b.rows, kDepth,
                               {dots.ptr<int>(), dots.cols});
    EXPECT_EQ(norm(asDoubles(dots), asDoubles(a) * asDoubles(b).t(), NORM_INF), 0);

    Mat small = min(max(b, -kSmallByte), kSmallByte);
    dots.setTo(0);
    GetParam()->addSmallDotProducts({a.ptr(), kDepth}, a.rows, {small.ptr<schar>(), kDepth}, b.rows, kDepth,
                                    {dots.ptr<int>(), dots.cols});
    EXPECT_EQ(norm(asDoubles(dots), asDoubles(a) * asDoubles(small).t(), NORM_INF), 0);

    Mat rows = randomMat(kDepth, kVectorBytes, CV_8U, 0, 128);
    rows.col(0).setTo(127);
    Mat combined(b.rows, kVectorBytes, CV_32S);
    Mat scratch(rows.size(), CV_8U);
    GetParam()->combineRows({b.ptr<schar>(), kDepth}, {rows.ptr(), kVectorBytes},
                            {combined.ptr<int>(), kVectorBytes}, b.rows, kDepth, scratch.ptr());
    EXPECT_EQ(norm(asDoubles(combined), asDoubles(b) * asDoubles(rows), NORM_INF), 0);
}

TEST_P(EachInstructionSet, SoftCodesDifferInTheBitsOfResponsesNearZero)
{
    constexpr int kMargin = 10;
    const Mat_<short> source = randomMat(1, kPlaneRun + 2, CV_16S, -30, 30);
    const std::array<Tap, 3> copies = {{{0, SHRT_MAX}, {1, SHRT_MAX}, {2, SHRT_MAX}}};
    const std::array<Taps, 3> filters = {{{copies.data(), 1}, {&copies[1], 1}, {&copies[2], 1}}};
    Mat_<uchar> codes(2, kPlaneRun);
    GetParam()->hash(source[0], filters.data(), 3, kMargin, codes[0], codes[1], kPlaneRun);
    for (int x = 0; x < kPlaneRun; ++x)
    {
        for (int bit = 0; bit < 3; ++bit)
        {
            ASSERT_EQ((codes(0, x) >> bit & 1) == 1, source(x + bit) >= -kMargin);
            ASSERT_EQ((codes(1, x) >> bit & 1) == 1, source(x + bit) > kMargin);
        }
    }
}

TEST_P(EachInstructionSet, DifferingBitsAreCountedAsByNorm)
{
    Mat rows = randomMat(5, 33 * kVectorBytes, CV_8U, 0, 256);
    rows.row(1) = ~rows.row(0);
    Mat_<int> counts(1, rows.rows);
    GetParam()->countDifferingBits(rows.ptr(), {rows.ptr(), rows.cols}, rows.rows, rows.cols, counts[0]);
    for (int row = 0; row < rows.rows; ++row)
        EXPECT_EQ(counts(row), norm(rows.row(0), rows.row(row), NORM_HAMMING));
}

TEST_P(EachInstructionSet, BlendsAreExact)
{
    const std::vector<std::int16_t> rowWeights{100, 28};
    for (const int length : {3, 33, 100})
    {
        const Mat image = randomMat(2, length, CV_8U, 200, 256);
        Mat blended(1, length, CV_16S);
        GetParam()->blendRows({image.ptr(), length}, rowWeights.data(), 2, blended.ptr<short>(), length);
        EXPECT_EQ(
            norm(asDoubles(blended), 100 * asDoubles(image.row(0)) + 28 * asDoubles(image.row(1)), NORM_INF),
            0);
    }
    const Mat_<short> row = randomMat(1, 50, CV_16S, 0, 32640);
    const Mat_<int> starts = randomMat(1, kVectorBytes, CV_32S, 0, 47);
    const Mat_<short> weights = randomMat(2, 2 * kVectorBytes, CV_16S, 0, 4096);
    Mat_<short> blended(1, kVectorBytes);
    GetParam()->blendColumns(row[0], starts[0], weights[0], 2, blended[0], kVectorBytes);
    for (int x = 0; x < kVectorBytes; ++x)
    {
        int expected = 1 << 13;
        for (int k = 0; k < 4; ++k)
            expected += row(starts(x) + k) * weights(k / 2, 2 * x + k % 2);
        EXPECT_EQ(blended(x), expected >> 14);
    }
}

INSTANTIATE_TEST_SUITE_P(Kernels, EachInstructionSet, testing::ValuesIn(allKernels()), [](const auto& test) {
    std::string name = test.param->instructionSet;
    std::replace_if(name.begin(), name.end(), [](char letter) { return std::isalnum(letter) == 0; }, '_');
    return name;
});

TEST(WorkingCrop, AveragesOrInterpolatesLikeResize)
{
    const Size size(84, 80);
    for (const Size from :
         {Size(84, 80), Size(92, 112), Size(168, 192), Size(1001, 333), Size(13, 12), Size(64, 64)})
    {
        const Mat image = randomMat(from.height + 2, from.width + 2, CV_8U, 0, 256)(Rect(Point(1, 1), from));
        Mat expected;
        resize(asDoubles(image), expected, size, 0, 0, from.width >= size.width ? INTER_AREA : INTER_LINEAR);
        EXPECT_LT(norm(asDoubles(makeWorkingCrop(image, size)) / kGreyLevel, expected, NORM_INF), 2) << from;
        EXPECT_EQ(countNonZero(makeWorkingCrop(Mat(from, CV_8U, Scalar(255)), size) != 255 * kGreyLevel), 0)
            << from;
    }
}

} // namespace
} // namespace cv::xface
