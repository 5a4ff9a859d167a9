// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "drawing.hpp"

#include "detect/detector.hpp"

#include <opencv2/imgproc.hpp>

#include <array>

namespace fit {
namespace {

using xfacekit::kDegree;
using xfacekit::pointOn;

constexpr int kClutterSide = 256;

float logUniform(cv::RNG& random, float least, float most)
{
    return least * std::pow(most / least, random.uniform(0.F, 1.F));
}

/// Blurs the image, changes its tones and adds noise.
void spoil(cv::Mat& image, cv::RNG& random)
{
    cv::GaussianBlur(image, image, {}, logUniform(random, 0.2F, 1.1F));
    const float gamma = logUniform(random, 0.6F, 1.9F);
    const float gain = std::min(logUniform(random, 0.3F, 2), 1.2F);
    cv::Mat1b tones(1, 256);
    for (int grey = 0; grey < 256; ++grey)
        tones(grey) = cv::saturate_cast<uchar>(255 * gain * std::pow(static_cast<float>(grey) / 255, gamma));
    cv::LUT(image, tones, image);
    cv::Mat1s noise(image.size());
    random.fill(noise, cv::RNG::NORMAL, 0, logUniform(random, 0.3F, 3));
    cv::add(image, noise, image, cv::noArray(), CV_8U);
}

/// The corners of a polygon or an ellipse that fits a square of this side.
std::vector<cv::Point> randomOutline(int side, cv::RNG& random)
{
    const int axis = side / 2;
    const int otherAxis = cvRound(static_cast<float>(axis) * random.uniform(0.15F, 1.F));
    const int degrees = random.uniform(0, 180);
    const int step = std::array{10, 10, 90, 120}[random.uniform(0, 4)];
    std::vector<cv::Point> outline;
    cv::ellipse2Poly({axis, axis}, {axis, otherAxis}, degrees, 0, 360, step, outline);
    return outline;
}

cv::Mat randomFilling(int side, const std::vector<Portrait>& portraits, cv::RNG& random)
{
    cv::Mat filling;
    if (random.uniform(0, 3) == 0)
    {
        cv::Mat1b corners(2, 2);
        random.fill(corners, cv::RNG::NORMAL, random.uniform(0, 256), 25);
        cv::resize(corners, filling, {side, side});
        return filling;
    }
    const cv::Mat& source = portraits[random.uniform(0, static_cast<int>(portraits.size()))].image;
    const cv::Point2f centre{random.uniform(0.F, static_cast<float>(source.cols)),
                             random.uniform(0.F, static_cast<float>(source.rows))};
    return xfacekit::Pyramid(source).render(
        {centre, logUniform(random, 0.7F, 3), random.uniform(100.F, 260.F) * kDegree, {side, side}},
        cv::BORDER_REFLECT);
}

void drawLettering(cv::Mat& picture, cv::RNG& random)
{
    std::string text(random.uniform(2, 12), ' ');
    for (char& letter : text)
        letter = static_cast<char>(random.uniform(int{'0'}, int{'z'}));
    const cv::Point start{random.uniform(-20, picture.cols), random.uniform(0, picture.rows)};
    const double scale = logUniform(random, 0.3F, 2);
    const cv::Scalar grey = random.uniform(0, 256);
    cv::putText(picture, text, start, cv::FONT_HERSHEY_SIMPLEX, scale, grey, random.uniform(1, 4),
                cv::LINE_AA);
}

void drawMask(Portrait& portrait, cv::RNG& random)
{
    const float top = random.uniform(-0.1F, 0.08F);
    const float half = random.uniform(0.3F, 0.45F);
    const float middle = random.uniform(-0.06F, 0.06F);
    std::vector<cv::Point> outline;
    for (const cv::Point2f corner : {cv::Point2f(middle, top),
                                     {half, top + 0.06F},
                                     {0.9F * half, 0.33F},
                                     {middle + 0.13F, 0.53F},
                                     {middle - 0.13F, 0.53F},
                                     {-0.9F * half, 0.33F},
                                     {-half, top + 0.06F}})
    {
        const cv::Point2f crease{random.uniform(-0.03F, 0.03F), random.uniform(-0.03F, 0.03F)};
        outline.emplace_back(pointOn(portrait.face, corner + crease));
    }
    cv::Mat inside = cv::Mat::zeros(portrait.image.size(), CV_8U);
    cv::fillConvexPoly(inside, outline, 255);
    cv::Mat1b folds(random.uniform(3, 30), 6);
    const int shade = random.uniform(10, 250);
    random.fill(folds, cv::RNG::NORMAL, shade, logUniform(random, 0.3F, 20));
    cv::Mat cloth;
    cv::resize(folds, cloth, inside.size());
    cloth.copyTo(portrait.image, inside);
}

/// Dark or clear.
void drawGlasses(Portrait& portrait, cv::RNG& random)
{
    const FacePose& face = portrait.face;
    const cv::Size2f lens{face.side * random.uniform(0.24F, 0.34F), face.side * random.uniform(0.15F, 0.3F)};
    const cv::Scalar shade = random.uniform(0, 70);
    const int frame = cvCeil(face.side * random.uniform(0.01F, 0.04F));
    const int thickness = random.uniform(0, 2) == 0 ? cv::FILLED : frame;
    for (const float side : {-1.F, 1.F})
    {
        cv::ellipse(portrait.image, {pointOn(face, {side * 0.185F, -0.115F}), lens, face.tilt / kDegree},
                    shade, thickness);
        cv::line(portrait.image, pointOn(face, {0, -0.15F}), pointOn(face, {side * 0.07F, -0.15F}), shade,
                 frame);
    }
}

/// Covers a part of the face's rim with a piece of the background, as a hand or a hat does.
void drawObstacle(cv::Mat& image, const cv::Mat& background, cv::RNG& random)
{
    const FacePose whole{cv::Point(image.size() / 2), static_cast<float>(image.cols),
                         random.uniform(0.F, 360.F) * kDegree};
    cv::Mat inside = cv::Mat::zeros(image.size(), CV_8U);
    cv::circle(inside, pointOn(whole, {0, random.uniform(0.2F, 0.35F)}), image.cols / 6, 255, cv::FILLED);
    background({{}, image.size()}).copyTo(image, inside);
}

/// Darkens the image beyond a line near its middle, as one lamp at the side does.
void drawShadow(cv::Mat1b image, cv::RNG& random)
{
    const cv::Point2f middle = cv::Point(image.size() / 2);
    const float angle = static_cast<float>(random.gaussian(30) + 180 * random.uniform(0, 2)) * kDegree;
    const cv::Point2f slope =
        cv::Point2f(std::cos(angle), std::sin(angle)) * logUniform(random, 5, 40) / middle.x;
    const float offset = random.uniform(-2.F, 2.F);
    const float least = logUniform(random, 0.03F, 0.5F);
    for (int y = 0; y < image.rows; ++y)
        for (int x = 0; x < image.cols; ++x)
            image(y, x) = cv::saturate_cast<uchar>(
                image(y, x) *
                (least + (1 - least) / (1 + std::exp(slope.dot(cv::Point2f(x, y) - middle) + offset))));
}

/// Ends the photo near the face on some sides, and leaves the face's place in it right.
void cutClosely(Portrait& portrait, cv::RNG& random)
{
    const bool allSides = random.uniform(0, 2) == 0;
    const auto margin = [&](float least) {
        const float sides =
            allSides || random.uniform(0, 3) == 0 ? random.uniform(least, least + 0.2F) : 0.9F;
        return sides * portrait.face.side;
    };
    const cv::Point corner = portrait.face.centre - cv::Point2f{margin(0.27F), margin(0.25F)};
    const cv::Point end = portrait.face.centre + cv::Point2f{margin(0.27F), margin(0.35F)};
    portrait.image = portrait.image(cv::Rect(corner, end)).clone();
    portrait.face.centre -= cv::Point2f(corner);
}

} // namespace

cv::Mat drawClutter(const std::vector<Portrait>& portraits, cv::RNG& random)
{
    cv::Mat picture = randomFilling(kClutterSide, portraits, random);
    const int shapes = cvRound(logUniform(random, 10, 200));
    for (int shape = 1; shape <= shapes; ++shape)
    {
        const int side = cvRound(logUniform(random, 100, 250) / std::sqrt(static_cast<float>(shape)));
        cv::Mat inside = cv::Mat::zeros(side, side, CV_8U);
        cv::fillConvexPoly(inside, randomOutline(side, random), 255);
        const cv::Point corner{random.uniform(0, kClutterSide - side),
                               random.uniform(0, kClutterSide - side)};
        randomFilling(side, portraits, random).copyTo(picture({corner, inside.size()}), inside);
    }
    for (int line = random.uniform(-6, 8); line > 0; --line)
        drawLettering(picture, random);
    if (random.uniform(0, 7) == 0)
        drawShadow(picture, random);
    spoil(picture, random);
    return picture;
}

Portrait stage(Portrait portrait, const cv::Mat& background, cv::RNG& random)
{
    const auto oneIn = [&](int times) { return random.uniform(0, times) == 0; };
    portrait.image = portrait.image.clone();
    if (oneIn(5))
        drawMask(portrait, random);
    else if (oneIn(7))
        drawGlasses(portrait, random);

    const float side = logUniform(random, 24, 64);
    const cv::Size size(2 * cvRound(side), 2 * cvRound(side));
    const cv::Mat face = xfacekit::Pyramid(portrait.image)
                             .render(xfacekit::View::of(portrait.face, side, size), cv::BORDER_REFLECT);
    const cv::Point corner{random.uniform(0, background.cols - size.width),
                           random.uniform(0, background.rows - size.height)};

    // The face fades into the background, so that the edge of its photo is no sign of it.
    cv::Mat1f opacity = cv::Mat1f::zeros(size);
    const cv::Size2f head{side * random.uniform(0.9F, 1.5F), side * random.uniform(1.25F, 1.6F)};
    cv::ellipse(opacity, {cv::Point2f(cv::Point(size / 2)), head, 0}, 1, cv::FILLED);
    cv::GaussianBlur(opacity, opacity, {}, side / 25);
    Portrait staged{{}, {cv::Point(size / 2), side}};
    cv::blendLinear(face, background({corner, size}), opacity, cv::Mat(1 - opacity), staged.image);
    if (oneIn(8))
        drawObstacle(staged.image, background, random);
    if (oneIn(7))
        drawShadow(staged.image, random);
    spoil(staged.image, random);
    if (oneIn(6))
        cutClosely(staged, random);
    return staged;
}

} // namespace fit
