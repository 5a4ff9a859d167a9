// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The cascade kernels against cv::CascadeClassifier, on every instruction set that this CPU has.

#include "detect/cascade.hpp"
#include "kit/scenes.hpp"

#if CV_VERSION_MAJOR >= 5
#include <opencv2/xobjdetect.hpp>
#else
#include <opencv2/objdetect.hpp>
#endif

#include <set>

namespace {

using namespace scenes;
using namespace xfacekit;

constexpr float kOpenCvLeastDeviation = 10;
const std::string kFrontal = "haarcascade_frontalface_alt2.xml";
const std::string kProfile = "haarcascade_profileface.xml";
const std::string kEye = "haarcascade_righteye_2splits.xml";

using Places = std::set<std::tuple<int, int, int>>; ///< Image, row and column

/// Faces and eyes about as large as a window, among noise of the most contrast there is.
cv::Mat crowd(cv::Size size, int seed)
{
    cv::RNG random(seed + 1);
    cv::Mat image(size, CV_8UC1);
    random.fill(image, cv::RNG::UNIFORM, 0, 2);
    image *= 255;
    for (int y = 0; y + 24 <= size.height; y += 27)
    {
        for (int x = 0; x + 24 <= size.width; x += 27)
        {
            const cv::Mat face = syntheticFace(random.uniform(0, 4), 0);
            const bool eye = random.uniform(0, 3) == 0;
            cv::resize(face(eye ? cv::Rect(14, 30, 36, 36) : cv::Rect(0, 14, 92, 92)), image({x, y, 24, 24}),
                       {24, 24}, 0, 0, cv::INTER_AREA);
        }
    }
    return image;
}

/// OpenCV passes over some windows of a larger image, so it is given one at a time.
Places acceptedByOpenCv(const std::string& file, const std::vector<cv::Mat>& images, int stride)
{
    cv::CascadeClassifier classifier(file);
    Places places;
    for (size_t image = 0; image < images.size(); ++image)
    {
        for (int y = 0; y + kWindow <= images[image].rows; y += stride)
        {
            for (int x = 0; x + kWindow <= images[image].cols; x += stride)
            {
                std::vector<cv::Rect> found;
                classifier.detectMultiScale(images[image]({x, y, kWindow, kWindow}), found, 2, 0);
                if (!found.empty())
                    places.emplace(image, y, x);
            }
        }
    }
    return places;
}

Places placesOf(const std::vector<Window>& windows)
{
    Places places;
    for (const Window& window : windows)
        EXPECT_TRUE(places.emplace(window.image, window.corner.y, window.corner.x).second);
    return places;
}

class Cascades : public InScratchFolder
{
protected:
    /// A copy with the first stages alone, which accepts many more windows.
    static std::string shortened(const std::string& name, int stages)
    {
        std::string text = readBytes(cascadeFile(name));
        size_t end = 0;
        for (int stage = 0; stage < stages; ++stage)
            end = text.find("</_>", text.find("</weakClassifiers>", end)) + 4;
        return writeBytes(name, text.erase(end, text.find("</stages>") - end));
    }
};

TEST_F(Cascades, AnImageScanAcceptsTheSameWindowsAsOpenCv)
{
    // Wide and tall enough for several tiles, with rows that end inside a vector.
    for (const std::string& file : {cascadeFile(kFrontal), shortened(kProfile, 3)})
    {
        for (const cv::Size size : {cv::Size(301, 27), {26, 295}})
        {
            const cv::Mat image = crowd(size, size.width);
            const Places expected = acceptedByOpenCv(file, {image}, 2);
            EXPECT_GE(expected.size(), 3U) << file;
            const Cascade cascade = Cascade::read(file);
            for (const CascadeKernel& kernel : cascadeKernels())
                EXPECT_EQ(placesOf(ImageScanner(cascade, kernel).scan(image, kOpenCvLeastDeviation)),
                          expected)
                    << file << " with " << kernel.lanes << " lanes";
        }
    }
}

TEST_F(Cascades, AStackScanAcceptsTheSameWindowsAsOpenCv)
{
    std::vector<cv::Mat> images(kMostLanes);
    for (int image = 0; image < kMostLanes; ++image)
        images[image] = crowd({26, 26}, 77 * image) / (image == 5 ? 6 : 1);
    cv::Mat stack;
    cv::merge(images, stack);
    for (const std::string& file :
         {cascadeFile(kFrontal), cascadeFile(kEye), shortened(kProfile, 6), shortened(kEye, 4)})
    {
        const Places expected = acceptedByOpenCv(file, images, 1);
        EXPECT_GE(expected.size(), 3U) << file;
        const Cascade cascade = Cascade::read(file);
        for (const CascadeKernel& kernel : cascadeKernels())
            EXPECT_EQ(placesOf(StackScanner(cascade, 26, kernel).scan(stack, kOpenCvLeastDeviation)),
                      expected)
                << file << " with " << kernel.lanes << " lanes";
    }
}

TEST_F(Cascades, AnotherKindOfFileIsRefusedByName)
{
    const std::string whole = readBytes(cascadeFile(kEye));
    const auto changed = [&](const std::string& from, const std::string& to) {
        return std::string(whole).replace(whole.find(from), from.size(), to);
    };
    for (const std::string& text :
         {std::string(), whole.substr(0, whole.find("</stages>")), changed("<width>20", "<width>24"),
          changed("HAAR", "LBP"), changed("<rects>", "<rects><_>19 19 5 5 -1.</_>"),
          changed("<internalNodes>", "<internalNodes>0 1 99999 0.5"),
          changed("<internalNodes>", "<internalNodes>-9 1 0 0.5")})
        EXPECT_TRUE(
            contains(errorOf([&] { Cascade::read(writeBytes("odd.xml", text)); }), "cannot load odd.xml"));
    EXPECT_TRUE(contains(errorOf([] { Cascade::read("gone.xml"); }), "gone.xml: it is missing; install"));
}

} // namespace
