// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Photo files in the formats that OpenCV can write. test/python/test_formats.py has those that it cannot.

#include "kit/scenes.hpp"
#include "xfacekit/photo_file.hpp"

#include <sys/stat.h>

namespace {

using namespace scenes;
using namespace std::string_literals;
using namespace xfacekit;

using PhotoFile = InScratchFolder;

double meanDifference(const cv::Mat& a, const cv::Mat& b)
{
    return a.size() == b.size() ? cv::norm(a, b, cv::NORM_L1) / static_cast<double>(a.total()) : 255;
}

TEST_F(PhotoFile, ReadsEveryDepthAsItsEightBitGrey)
{
    const cv::Mat grey = portrait(0, 0);
    cv::Mat colour;
    cv::Mat deep;
    cv::Mat dim;
    cv::Mat floats;
    cv::cvtColor(grey, colour, cv::COLOR_GRAY2BGR);
    colour.convertTo(deep, CV_16U, 257);
    grey.convertTo(dim, CV_16U);
    grey.convertTo(floats, CV_32F, 1 / 255.0);
    for (const std::string& file :
         {writeImage("a.pgm", grey), writeImage("a.BMP", colour), writeImage("a.png", deep),
          writeImage("a.tif", deep), writeImage("dim.png", dim), writeImage("f.tif", floats),
          writeBytes("png.jpg", encode(".png", grey))})
    {
        EXPECT_EQ(meanDifference(readGreyPhoto(file).image, grey), 0) << file;
        EXPECT_EQ(meanDifference(readColourPhoto(file), colour), 0) << file;
    }
}

TEST_F(PhotoFile, HidesWhatIsTransparent)
{
    std::vector<cv::Vec4b> pixels{{10, 10, 10, 0}, {0, 0, 0, 128}, {10, 10, 10, 255}};
    const cv::Mat image(1, 3, CV_8UC4, pixels.data());
    const cv::Mat grey = readGreyPhoto(writeImage("a.png", image)).image;
    EXPECT_EQ(std::vector<uchar>(grey), (std::vector<uchar>{255, 127, 10}));
    EXPECT_EQ(readColourPhoto("a.png").at<cv::Vec3b>(0), cv::Vec3b(255, 255, 255));
}

TEST_F(PhotoFile, TurnsAPhoneJpegUpright)
{
    const cv::Mat upright = portrait(0, 0);
    for (const auto& [orientation, stored] :
         {std::pair(3, cv::ROTATE_180), {6, cv::ROTATE_90_COUNTERCLOCKWISE}, {8, cv::ROTATE_90_CLOCKWISE}})
    {
        cv::Mat sideways;
        cv::rotate(upright, sideways, stored);
        writeBytes("a.jpg", withOrientation(encode(".jpg", sideways), orientation));
        EXPECT_LT(meanDifference(readGreyPhoto("a.jpg").image, upright), 2);
        EXPECT_EQ(readColourPhoto("a.jpg").size(), upright.size());

        const Photo reduced = readGreyPhoto("a.jpg", 90);
        EXPECT_EQ(reduced.image.size(), upright.size() / 2);
        EXPECT_EQ(reduced.size, upright.size());
        EXPECT_EQ(readPhoto("a.jpg", 3, 1, 2).image.size(), upright.size() / 2);
    }
}

/// A number's bytes, the lowest first.
std::string littleEndian(unsigned number, int count)
{
    std::string bytes;
    for (int i = 0; i < count; ++i)
        bytes += static_cast<char>(number >> 8 * i);
    return bytes;
}

/// An uncompressed grey TIFF in strips of two rows, whose header may claim another size or a compression.
std::string tiffOf(const cv::Mat& grey, int orientation, cv::Size claimed, int compression = 1)
{
    const int strips = grey.rows / 2;
    std::string tables;
    for (int i = 0; i < 2 * strips; ++i)
        tables += littleEndian(i < strips ? 8 + 2 * i * grey.cols : 2 * grey.cols, 4);
    const int tablesAt = 8 + static_cast<int>(grey.total());
    const std::vector<cv::Vec3i> entries = {{256, 1, claimed.width},
                                            {257, 1, claimed.height},
                                            {258, 1, 8},
                                            {259, 1, compression},
                                            {262, 1, 1},
                                            {273, strips, tablesAt},
                                            {274, 1, orientation},
                                            {278, 1, 2},
                                            {279, strips, tablesAt + 4 * strips}};
    std::string file = "II*\0"s + littleEndian(tablesAt + tables.size(), 4) +
                       std::string(grey.datastart, grey.dataend) + tables + littleEndian(entries.size(), 2);
    for (const cv::Vec3i& entry : entries)
        file += littleEndian(entry[0], 2) + littleEndian(4, 2) + littleEndian(entry[1], 4) +
                littleEndian(entry[2], 4);
    return file + littleEndian(0, 4);
}

TEST_F(PhotoFile, SaysWhenItLacksATiffsDecoder)
{
    constexpr int kJpeg2000 = 34712; // No build of libtiff has it
    const cv::Mat grey = draw({{0, 0, {70, 60}}});
    const std::string file = tiffOf(grey, 1, grey.size(), kJpeg2000);
    EXPECT_TRUE(
        contains(errorOf([&] { readGreyPhoto(EncodedPhoto{file}); }), "no decoder for the compression"));
}

TEST_F(PhotoFile, TurnsATiffAsItTurnsAJpeg)
{
    const cv::Mat stored = draw({{0, 0, {70, 60}}});
    for (int orientation = 1; orientation <= 8; ++orientation)
    {
        const cv::Mat tiff = readGreyPhoto(EncodedPhoto{tiffOf(stored, orientation, stored.size())}).image;
        const cv::Mat jpeg =
            readGreyPhoto(EncodedPhoto{withOrientation(encode(".jpg", stored), orientation)}).image;
        EXPECT_LT(meanDifference(tiff, jpeg), 2) << orientation;
    }
}

TEST_F(PhotoFile, TakesTheMaximumOfAPgmForWhite)
{
    for (const std::string& file :
         {"P5 3 1 15\n\0\x05\x0F"s, "P2 3 1 15\n0 5 15\n"s, "P5\n# 9 9\n3 1\n1023\n\0\0\x01\x55\x03\xFF"s,
          "P2 3 1 1023\n0 341 1023\n"s, "P6 3 1 3\n\0\0\0\1\1\1\3\3\3"s})
        EXPECT_EQ(std::vector<uchar>(readGreyPhoto(EncodedPhoto{file}).image),
                  (std::vector<uchar>{0, 85, 255}))
            << file;
}

std::string reasonFor(const std::string& bytes)
{
    return errorOf([&] { readGreyPhoto(EncodedPhoto{bytes}); });
}

std::vector<std::string> jpegsOfEachKind()
{
    cv::Mat image(150, 200, CV_8UC3);
    cv::RNG(1).fill(image, cv::RNG::UNIFORM, 0, 256);
    std::vector<std::string> files;
    for (const int option :
         {cv::IMWRITE_JPEG_OPTIMIZE, cv::IMWRITE_JPEG_PROGRESSIVE, cv::IMWRITE_JPEG_RST_INTERVAL})
    {
        std::vector<uchar> bytes;
        cv::imencode(".jpg", image, bytes, {option, 1});
        files.emplace_back(bytes.begin(), bytes.end());
    }
    return files;
}

TEST_F(PhotoFile, ReadsAJpegThatHasAllItsPixelsHoweverItEnds)
{
    for (const std::string& jpeg : jpegsOfEachKind())
    {
        const cv::Mat whole = readColourPhoto(EncodedPhoto{jpeg});
        for (const std::string& end : {""s, "\xFF"s, std::string(99, 'x'), "\xFF\xD9 a video"s,
                                       "spare\xFF\xD9"s, std::string(999, '\0') + "\xFF\xD9"})
            EXPECT_EQ(
                meanDifference(readColourPhoto(EncodedPhoto{jpeg.substr(0, jpeg.size() - 2) + end}), whole),
                0);
    }
}

TEST_F(PhotoFile, ReportsAJpegWithADamagedStretch)
{
    for (const std::string& jpeg : jpegsOfEachKind())
    {
        for (size_t at = 2000; at + 3000 < jpeg.size(); at += 3001)
        {
            EXPECT_TRUE(contains(reasonFor(std::string(jpeg).erase(at, 512)), "JPEG file is")) << at;
            EXPECT_TRUE(contains(reasonFor(std::string(jpeg).replace(at, 2048, 2048, '\0')), "damaged"))
                << at;
            EXPECT_TRUE(contains(reasonFor(std::string(jpeg).insert(at, jpeg, 1500, 512)), "JPEG file is"))
                << at;
        }
    }
    const std::string progressive = jpegsOfEachKind()[1];
    EXPECT_TRUE(contains(reasonFor(progressive.substr(0, progressive.rfind("\xFF\xC4"))), "cut short"));
}

TEST_F(PhotoFile, RefusesAHugeSizeFromTheHeader)
{
    const cv::Mat grey = portrait(0, 0);
    const auto claiming = [&](const char* ending, const char* mark, size_t offset, const std::string& size) {
        std::string file = encode(ending, grey);
        return file.replace(file.find(mark) + offset, size.size(), size);
    };
    for (const std::string& file :
         {claiming(".jpg", "\xFF\xC0", 5, "u0u0"), claiming(".bmp", "BM", 18, "0u\0\0000u\0\0"s),
          claiming(".jp2", "\xFF\x4F\xFF\x51", 8, "\0\0u0\0\0u0"s), tiffOf(grey, 1, {30000, 30000}),
          "P5 30000 30000 255\nx"s, "GIF89a\1\0\1\0\0\0\0,\0\0\0\0000u0u\0\2\2D\1\0;"s})
        EXPECT_TRUE(contains(reasonFor(file), "30000x30000 are more pixels than the limit"))
            << file.substr(0, 2);
    // A phone's 200 megapixels pass the limit, and fail only for want of data.
    EXPECT_TRUE(contains(reasonFor(claiming(".jpg", "\xFF\xC0", 5, "\x2F\xD0\x3F\xC0")), "damaged"));
}

TEST_F(PhotoFile, SaysWhyAFileIsOfNoUse)
{
    const auto reason = [](const std::string& file) { return errorOf([&] { readGreyPhoto(file); }); };
#ifndef _WIN32
    ASSERT_EQ(mkfifo("pipe.jpg", 0600), 0);
    EXPECT_TRUE(contains(reason("pipe.jpg"), "not a regular file"));
#endif
    EXPECT_TRUE(contains(reason("gone.jpg"), "No such file"));
    EXPECT_TRUE(contains(reason(writeBytes("empty.jpg", "")), "empty"));
    EXPECT_TRUE(contains(reason(writeBytes("notes.jpg", "Dear diary")), "not an image"));
    EXPECT_TRUE(contains(reason(writeBytes("film.mov", std::string(2 << 20, 'x'))), "not an image"));
    EXPECT_TRUE(
        contains(reason(writeBytes("cut.png", encode(".png", portrait(0, 0)).substr(0, 900))), "damaged"));

    const std::string jpeg = encode(".jpg", portrait(0, 0));
    for (size_t size = 3; size < jpeg.size(); size += 37)
        ASSERT_TRUE(contains(reason(writeBytes("cut.jpg", jpeg.substr(0, size))), "cut short")) << size;
}

} // namespace
