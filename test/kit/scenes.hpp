// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_SCENES_HPP
#define XFACE_TEST_SCENES_HPP

#include "xfacekit/synthetic.hpp"
#include "xfacekit/utf8_path.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

/// Whole photos of synthetic people, and files to keep them in.
namespace scenes {

namespace fs = std::filesystem;

/// A person whom no test enrols.
constexpr int kStranger = 9;

/// A photo with room for several heads.
const cv::Size kWide(360, 200);

struct Head
{
    int person = 0;
    int photo = 0;
    cv::Point2f centre{100, 75};
    float scale = 1;
    float degrees = 0; ///< Clockwise
};

inline cv::Mat draw(const std::vector<Head>& heads, cv::Size size = {200, 150})
{
    xfacekit::SyntheticOptions calm;
    calm.lighting = 0.5F;
    calm.pose = 0.5F;
    cv::Mat scene(size, CV_8UC1, cv::Scalar(35));
    for (const Head& head : heads)
    {
        const cv::Mat face = xfacekit::syntheticFace(head.person, head.photo, calm);
        const cv::Point2f middle = cv::Point2f(cv::Point(face.size())) / 2;
        cv::Matx23d place = cv::getRotationMatrix2D(middle, -head.degrees, head.scale);
        place(0, 2) += head.centre.x - middle.x;
        place(1, 2) += head.centre.y - middle.y;
        cv::warpAffine(face, scene, place, size, cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
    }
    return scene;
}

inline cv::Mat portrait(int person, int photo)
{
    return draw({{person, photo}});
}

inline std::string encode(const std::string& ending, const cv::Mat& image)
{
    std::vector<uchar> bytes;
    cv::imencode(ending, image, bytes);
    return {bytes.begin(), bytes.end()};
}

/// Gives a JPEG an EXIF block with one entry, its orientation.
inline std::string withOrientation(std::string jpeg, int orientation)
{
    std::string block("\xFF\xE1\0\x22"
                      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0",
                      36);
    block[block.find('?')] = static_cast<char>(orientation);
    return jpeg.insert(2, block);
}

inline std::string writeBytes(const std::string& file, const std::string& bytes)
{
    fs::create_directories(fs::absolute(xfacekit::utf8Path(file)).parent_path());
    std::ofstream(xfacekit::utf8Path(file), std::ios::binary) << bytes;
    return file;
}

inline std::string readBytes(const std::string& file)
{
    std::ostringstream bytes;
    bytes << std::ifstream(xfacekit::utf8Path(file), std::ios::binary).rdbuf();
    return bytes.str();
}

inline std::string writeImage(const std::string& file, const cv::Mat& image)
{
    return writeBytes(file, encode(xfacekit::utf8Path(file).extension().string(), image));
}

/// Writes photos 0 to 2 of a person as 0.png and so on.
inline void writePerson(const std::string& folder, int person)
{
    for (int photo = 0; photo < 3; ++photo)
        writeImage(folder + '/' + std::to_string(photo) + ".png", portrait(person, photo));
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part)
{
    return testing::AssertionResult(text.contains(part)) << '"' << text << "\" lacks \"" << part << '"';
}

/// The message of the cv::Exception that the call throws.
template <typename Call>
std::string errorOf(const Call& call)
{
    try
    {
        call();
    }
    catch (const cv::Exception& error)
    {
        return error.err;
    }
    return "nothing was thrown";
}

/// Runs each test in an empty folder of its own.
class InScratchFolder : public testing::Test
{
protected:
    void SetUp() override
    {
        ASSERT_TRUE(fs::create_directory(folder_));
        fs::current_path(folder_);
    }

    void TearDown() override
    {
        fs::current_path(home_);
        fs::remove_all(folder_);
    }

private:
    fs::path home_ = fs::current_path();
    fs::path folder_ = fs::temp_directory_path() / ("xface-test-" + std::to_string(std::random_device()()));
};

} // namespace scenes

#endif
