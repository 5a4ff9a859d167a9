// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// A person is a relief and its reflectance. A photo lights that relief, bends it over a coarse mesh and adds
// noise. Only correctly rounded arithmetic is used, so that every platform draws the same pixels.

#include "xfacekit/synthetic.hpp"

#include "jobs.hpp"
#include "xfacekit/random.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace xfacekit {
namespace {

// Lengths are in pixels of this canvas, measured from its centre, with y pointing down.
constexpr int kWidth = 92;
constexpr int kHeight = 112;
constexpr float kCentreX = (kWidth - 1) / 2.F;
constexpr float kCentreY = (kHeight - 1) / 2.F;
constexpr int kMeshCells = 6;
constexpr int kMaxSide = 8192;
constexpr float kMaxStrength = 4;

/// Returns a function that draws the next number within `spread` of `mean`.
/// Call it once a statement, or within braces: elsewhere compilers differ on the order of the calls.
auto sampler(cv::RNG& rng)
{
    return [&rng](float mean, float spread) { return mean + spread * rng.uniform(-1.F, 1.F); };
}

/// An ellipse whose ends are raised by `slant` and lowered by `bend`.
struct Oval
{
    float x, y, radiusX, radiusY, bend = 0, slant = 0;

    Oval mirrored() const { return {-x, y, radiusX, radiusY, bend, -slant}; }
};

/// Calls visit(pixel, weight) around an oval. The weight falls from 1 at its centre to 0 at its rim.
template <typename Visit>
void forEachPixel(cv::Mat1f& canvas, const Oval& oval, Visit visit)
{
    const float reach = oval.radiusY + std::abs(oval.bend) + std::abs(oval.slant);
    const int left = std::max(cvCeil(kCentreX + oval.x - oval.radiusX), 0);
    const int right = std::min(cvCeil(kCentreX + oval.x + oval.radiusX), kWidth);
    const int top = std::max(cvCeil(kCentreY + oval.y - reach), 0);
    const int bottom = std::min(cvCeil(kCentreY + oval.y + reach), kHeight);
    const Oval o = oval;
    for (int y = top; y < bottom; ++y)
    {
        float* row = canvas[y];
        for (int x = left; x < right; ++x)
        {
            const float u = (static_cast<float>(x) - kCentreX - o.x) * (1 / o.radiusX);
            const float v =
                (static_cast<float>(y) - kCentreY - o.y - (o.bend * u - o.slant) * u) * (1 / o.radiusY);
            visit(row[x], std::max(1 - u * u - v * v, 0.F));
        }
    }
}

void paint(cv::Mat1f& albedo, const Oval& oval, float shade, float hardness)
{
    forEachPixel(albedo, oval, [=](float& pixel, float weight) {
        pixel += (shade - pixel) * std::min(weight * hardness, 1.F);
    });
}

void paintPair(cv::Mat1f& albedo, const Oval& oval, float shade, float hardness)
{
    paint(albedo, oval, shade, hardness);
    paint(albedo, oval.mirrored(), shade, hardness);
}

void raise(cv::Mat1f& depth, const Oval& oval, float height)
{
    forEachPixel(depth, oval, [=](float& pixel, float weight) { pixel += height * weight * weight; });
}

void raisePair(cv::Mat1f& depth, const Oval& oval, float height)
{
    raise(depth, oval, height);
    raise(depth, oval.mirrored(), height);
}

cv::Mat1b randomBytes(cv::Size size, cv::RNG& rng)
{
    cv::Mat1b bytes(size);
    std::generate_n(bytes.data, bytes.total(), [&] { return static_cast<uchar>(rng.next()); });
    return bytes;
}

class Head
{
public:
    Head(int seed, int person)
        : albedo_(kHeight, kWidth, 0.F), depth_(kHeight, kWidth, 0.F), rng_(seededRng({seed, person}))
    {
        skin_ = sampler(rng_)(0.72F, 0.1F);
        hair_ = sampler(rng_)(0.2F, 0.12F);
        drawSkull();
        drawEyes();
        drawNoseAndMouth();
        addTexture(3, 0.13F);
        addTexture(7, 0.09F);
    }

    /// Returns the head under a distant lamp, with 0 where the ground shows.
    cv::Mat1b lit(cv::RNG& rng, float strength) const
    {
        const auto near = sampler(rng);
        const cv::Point2f lamp{near(0, 0.9F * strength), near(-0.2F, 0.5F * strength)};
        const float exposure = near(255, 40 * strength);
        const float direct = 0.7F / std::sqrt(lamp.x * lamp.x + lamp.y * lamp.y + 1);
        cv::Mat1b image(kHeight, kWidth, uchar{0});
        for (int y = 1; y < kHeight - 1; ++y)
        {
            const float* above = depth_[y - 1];
            const float* here = depth_[y];
            const float* below = depth_[y + 1];
            const float* albedo = albedo_[y];
            uchar* row = image[y];
            for (int x = 1; x < kWidth - 1; ++x)
            {
                const float nx = (here[x - 1] - here[x + 1]) / 2;
                const float ny = (above[x] - below[x]) / 2;
                const float facing = (nx * lamp.x + ny * lamp.y + 1) / std::sqrt(nx * nx + ny * ny + 1);
                const float light = 0.35F + direct * std::max(facing, 0.F);
                row[x] = static_cast<uchar>(std::min(exposure * albedo[x] * light, 255.F));
            }
        }
        return image;
    }

private:
    void drawSkull()
    {
        const auto near = sampler(rng_);
        const Oval face{0, near(4, 1), near(36, 3), near(46, 3), near(-3, 3)};
        paint(albedo_, {0, 45, near(22, 3), 25}, 0.6F * skin_, 5);
        paint(albedo_, {0, near(-13, 3), face.radiusX + near(5, 2), near(38, 2)}, hair_, 8);
        paintPair(albedo_, {face.radiusX, near(3, 3), near(4.5F, 1), near(10, 2)}, 0.75F * skin_, 3);
        paint(albedo_, face, skin_, 10);
        paint(albedo_, {near(0, 4), near(-40, 4), 33, near(9, 2), near(12, 4), near(0, 5)}, hair_, 3);
        forEachPixel(depth_, {0, 0, face.radiusX + 6, 58},
                     [](float& pixel, float weight) { pixel = 24 * weight; });
        const float cheeks = near(2.5F, 1.5F);
        raisePair(depth_, {near(20, 3), near(12, 4), 13, 13}, cheeks);
        const float chin = near(3, 1.5F);
        raise(depth_, {0, near(42, 2), near(13, 3), 9}, chin);
    }

    void drawEyes()
    {
        const auto near = sampler(rng_);
        const Oval eye{near(16, 1.8F), near(-6, 2),      near(7, 1),
                       near(3, 0.6F),  near(0.5F, 0.5F), near(0, 0.8F)};
        raisePair(depth_, {eye.x, eye.y, 13, 10}, -near(3.5F, 1));
        paintPair(albedo_, {eye.x, eye.y - 1, 12, near(8, 1)}, 0.55F * skin_, 1);
        paintPair(albedo_, {eye.x, eye.y - 1, eye.radiusX + 1, eye.radiusY + 0.7F, eye.bend, eye.slant},
                  0.12F, 3);
        paintPair(albedo_, eye, 0.65F, 2);
        paintPair(albedo_, {eye.x, eye.y - 0.4F, 3.5F, 3.5F}, near(0.13F, 0.08F), 3);
        paintPair(albedo_,
                  {eye.x + 1, eye.y - near(9.5F, 1.5F), near(11, 2), near(2.4F, 0.9F), near(2, 1.5F),
                   near(0, 1.5F)},
                  hair_, 1.3F);
    }

    void drawNoseAndMouth()
    {
        const auto near = sampler(rng_);
        const Oval tip{near(0, 0.7F), near(13, 2.5F), near(9, 1.5F), near(6.5F, 1)};
        const float bridge = near(5, 1.5F);
        raise(depth_, {0, tip.y - 8, near(7, 1.2F), 17}, bridge);
        raise(depth_, tip, near(4.5F, 1.5F));
        paintPair(albedo_, {0.5F * tip.radiusX, tip.y + 4, 3.2F, near(1.9F, 0.4F)}, 0.25F * skin_, 1.2F);

        const Oval lips{near(0, 0.7F), near(30, 2.5F), near(14, 2.5F), near(4.3F, 1.2F), near(-0.5F, 1.5F)};
        raise(depth_, {lips.x, lips.y, lips.radiusX + 3, 8}, near(2, 1));
        paint(albedo_, lips, near(0.65F, 0.1F) * skin_, 2);
        paint(albedo_, {lips.x, lips.y - 0.5F, lips.radiusX + 1, 1.4F, lips.bend}, 0.15F, 1.2F);
    }

    /// Mottles the skin and hair with blotches about `grain` pixels wide.
    void addTexture(int grain, float contrast)
    {
        cv::Mat1b blotches;
        cv::resize(randomBytes({kWidth / grain, kHeight / grain}, rng_), blotches, albedo_.size(), 0, 0,
                   cv::INTER_LINEAR_EXACT);
        float* albedo = albedo_[0];
        const uchar* blotch = blotches[0];
        for (int i = 0; i < kWidth * kHeight; ++i)
            albedo[i] *= 1 + contrast / 128 * static_cast<float>(blotch[i] - 128);
    }

    cv::Mat1f albedo_;
    cv::Mat1f depth_;
    cv::RNG rng_;
    float skin_ = 0;
    float hair_ = 0;
};

/// The point of the canvas that each node of a regular grid over the photo shows.
using Mesh = std::array<std::array<cv::Point2f, kMeshCells + 1>, kMeshCells + 1>;

Mesh randomPose(cv::RNG& rng, float strength)
{
    const auto near = sampler(rng);
    const float zoom = near(0.95F, 0.04F * strength);
    const float tilt = near(0, 0.07F * strength);
    const cv::Point2f shift{near(0, 2 * strength), near(0, 2 * strength)};
    const cv::Point2f turn{near(0, 4 * strength), near(0, 2.5F * strength)};
    Mesh mesh;
    for (int row = 0; row <= kMeshCells; ++row)
        for (int column = 0; column <= kMeshCells; ++column)
        {
            const float u = 2.F * static_cast<float>(column) / kMeshCells - 1;
            const float v = 2.F * static_cast<float>(row) / kMeshCells - 1;
            const float x = u * kCentreX;
            const float y = v * kCentreY;
            const float nearness = (1 - u * u) * (1 - v * v);
            const cv::Point2f expression{near(0, 0.9F * strength), near(0, 0.9F * strength)};
            mesh[row][column] = {
                kCentreX + zoom * (x - tilt * y) + shift.x + nearness * turn.x + expression.x,
                kCentreY + zoom * (y + tilt * x) + shift.y + nearness * turn.y + expression.y};
        }
    return mesh;
}

/// Interpolates the canvas at a position in 16.16 fixed point.
int sample(const uchar* canvas, int x, int y)
{
    x = std::clamp(x, 0, ((kWidth - 1) << 16) - 1);
    y = std::clamp(y, 0, ((kHeight - 1) << 16) - 1);
    const int offset = (y >> 16) * kWidth + (x >> 16);
    const uchar* p = canvas + offset;
    const int right = (x >> 8) & 255;
    const int down = (y >> 8) & 255;
    const int upper = p[0] * 256 + (p[1] - p[0]) * right;
    const int lower = p[kWidth] * 256 + (p[kWidth + 1] - p[kWidth]) * right;
    return (upper * 256 + (lower - upper) * down) >> 16;
}

cv::Mat1b warp(const cv::Mat1b& canvas, const Mesh& mesh, cv::Size size)
{
    cv::Mat1b image(size);
    const float cellsPerColumn = kMeshCells / static_cast<float>(size.width);
    for (int y = 0; y < size.height; ++y)
    {
        const float position = (static_cast<float>(y) + 0.5F) * kMeshCells / static_cast<float>(size.height);
        const int row = static_cast<int>(position);
        const auto node = [&](int column) {
            return 65536.F * (mesh[row][column] + (mesh[row + 1][column] - mesh[row][column]) *
                                                      (position - static_cast<float>(row)));
        };
        uchar* pixels = image[y];
        const uchar* source = canvas.data;
        for (int column = 0, x = 0; column < kMeshCells; ++column)
        {
            const cv::Point2f span = node(column + 1) - node(column);
            const float start = (static_cast<float>(x) + 0.5F) * cellsPerColumn - static_cast<float>(column);
            const cv::Point step = span * cellsPerColumn;
            cv::Point at = node(column) + span * start;
            for (const int end = (column + 1) * size.width / kMeshCells; x < end; ++x, at += step)
                pixels[x] = static_cast<uchar>(sample(source, at.x, at.y));
        }
    }
    return image;
}

/// Lifts black to the shade of the ground, and adds noise.
void expose(cv::Mat1b& image, cv::RNG& rng, const SyntheticOptions& options)
{
    const int ground = cvRound(sampler(rng)(30, 6 * options.lighting));
    const int amplitude = cvRound(10 * options.noise);
    const unsigned key = rng.next();
    uchar* pixels = image.data;
    for (unsigned i = 0, count = image.size().area(); i < count; ++i)
    {
        unsigned hash = (key + i) * 0x9E3779B1U;
        hash = (hash ^ (hash >> 15)) * 0x85EBCA6BU;
        const int noise = (static_cast<int>(hash >> 24) - 128) * amplitude / 256;
        pixels[i] = static_cast<uchar>(std::clamp(ground + pixels[i] * (256 - ground) / 256 + noise, 0, 255));
    }
}

cv::Mat takePhoto(const Head& head, int person, int photo, const SyntheticOptions& options)
{
    cv::RNG rng = seededRng({options.seed, person, photo});
    const cv::Mat1b canvas = head.lit(rng, options.lighting);
    // A small photo is drawn at twice its size and halved, or fine texture would alias.
    const int factor = options.size.width <= kWidth / 2 ? 2 : 1;
    cv::Mat1b image = warp(canvas, randomPose(rng, options.pose), options.size * factor);
    if (factor > 1)
        cv::resize(image, image, options.size, 0, 0, cv::INTER_LINEAR_EXACT);
    expose(image, rng, options);
    return image;
}

void check(const SyntheticOptions& options)
{
    const cv::Size size = options.size;
    if (size.empty() || std::max(size.width, size.height) > kMaxSide)
        CV_Error_(cv::Error::StsOutOfRange,
                  ("A synthetic face of %dx%d was asked for; each side must be 1 to %d", size.width,
                   size.height, kMaxSide));
    for (const float strength : {options.lighting, options.pose, options.noise})
        if (std::isnan(strength) || strength < 0 || strength > kMaxStrength)
            CV_Error_(cv::Error::StsOutOfRange,
                      ("Lighting, pose and noise must be 0 to %g, not %g", kMaxStrength, strength));
}

} // namespace

cv::Mat syntheticFace(int person, int photo, const SyntheticOptions& options)
{
    check(options);
    return takePhoto(Head(options.seed, person), person, photo, options);
}

FaceSet syntheticFaces(int people, int photos, const SyntheticOptions& options)
{
    check(options);
    if (people < 0 || photos < 0)
        CV_Error_(cv::Error::StsOutOfRange, ("Cannot draw %d photos of %d people", photos, people));
    FaceSet faces;
    for (int person = 0; person < people; ++person)
    {
        faces.names.push_back(cv::format("person_%05d", person));
        for (int photo = 0; photo < photos; ++photo)
            faces.add({}, person, faces.names.back() + cv::format("/%03d.png", photo));
    }
    runJobs(people, [&](int person) {
        const Head head(options.seed, person);
        for (int photo = 0; photo < photos; ++photo)
            faces.images[static_cast<size_t>(person) * photos + photo] =
                takePhoto(head, person, photo, options);
    });
    return faces;
}

} // namespace xfacekit
