// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/splits.hpp"

#include "xfacekit/random.hpp"

#include <algorithm>
#include <cmath>

namespace xfacekit {
namespace {

/// Keeps apart the random streams that one seed feeds.
enum Stream
{
    kPhotoOrder,
    kPeopleOrder,
    kSample,
    kNoise
};

std::vector<int> orderOf(size_t count, int seed, Stream stream)
{
    cv::RNG rng = seededRng({seed, stream});
    return permutation(count, rng);
}

void requirePositive(const char* name, int value)
{
    if (value < 1)
        CV_Error_(cv::Error::StsOutOfRange, ("%s is %d, but must be at least 1", name, value));
}

} // namespace

Split randomSplit(const FaceSet& faces, const SplitOptions& options, int seed)
{
    requirePositive("photosEach", options.photosEach);
    requirePositive("people", options.people);
    requirePositive("maxProbes", options.maxProbes);

    const FaceSet mixed = shuffled(faces, seed);
    const auto indices = mixed.indicesByLabel();
    std::vector<int> gallery;
    std::vector<int> probes;
    std::vector<int> strangers;
    int enrolled = 0;
    for (const int label : orderOf(indices.size(), seed, kPeopleOrder))
    {
        const std::vector<int>& own = indices[label];
        if (own.empty() || enrolled == options.people)
        {
            strangers.insert(strangers.end(), own.begin(), own.end());
            continue;
        }
        const auto cut = own.begin() + std::clamp(static_cast<int>(own.size()) - 1, 1, options.photosEach);
        gallery.insert(gallery.end(), own.begin(), cut);
        probes.insert(probes.end(), cut, own.end());
        ++enrolled;
    }
    return {mixed.subset(gallery), randomSample(mixed.subset(probes), options.maxProbes, seed),
            randomSample(mixed.subset(strangers), options.maxProbes, seed)};
}

FaceSet shuffled(const FaceSet& faces, int seed)
{
    return faces.subset(orderOf(faces.size(), seed, kPhotoOrder));
}

FaceSet randomSample(const FaceSet& faces, int count, int seed)
{
    std::vector<int> order = orderOf(faces.size(), seed, kSample);
    order.resize(std::clamp(count, 0, faces.size()));
    return faces.subset(order);
}

FaceSet withNoiseBlocks(const FaceSet& faces, double share, int seed)
{
    if (std::isnan(share) || share < 0 || share > 1)
        CV_Error_(cv::Error::StsOutOfRange, ("A noise block covers 0 to 1 of an image, not %g", share));
    cv::RNG rng = seededRng({seed, kNoise});
    FaceSet noisy = faces;
    for (cv::Mat& image : noisy.images)
    {
        CV_CheckTypeEQ(image.type(), CV_8UC1, "Noise blocks need 8-bit grey faces");
        image = image.clone();
        cv::Rect block;
        block.height = cvRound(std::sqrt(share) * image.rows);
        block.width = std::min(cvRound(share * image.size().area() / std::max(block.height, 1)), image.cols);
        block.x = rng.uniform(0, image.cols - block.width + 1);
        block.y = rng.uniform(0, image.rows - block.height + 1);
        for (int y = block.y; y < block.br().y; ++y)
            std::generate_n(image.ptr(y, block.x), block.width, [&] { return (rng.next() >> 31) * 255; });
    }
    return noisy;
}

} // namespace xfacekit
