// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "detect/haar_looks.hpp"
#include "fitting.hpp"
#include "xfacekit/photo_list.hpp"

namespace fit {
namespace {

using namespace xfacekit;

/// No false alarm has as many.
constexpr int kPlainWindows = 40;

std::optional<FacePose> plainFaceIn(const cv::Mat& image)
{
    static const HaarLooks looks(HaarCascades(), Strictness::kUsual);
    const Pyramid photo(image);
    std::vector<Detection> guesses =
        looks.guess(photo, {{{}, image.size()}, static_cast<float>(image.rows) / 6});
    sortByStrength(guesses);
    const auto votes = guesses.empty() ? std::nullopt : looks.lookAround(photo, guesses[0].pose);
    return votes && votes->windows >= kPlainWindows ? std::optional(votes->pose) : std::nullopt;
}

} // namespace

std::vector<Portrait> readFairFace(const std::string& data, int first, int last)
{
    std::vector<Portrait> portraits;
    Votes poses;
    for (int number = first; number <= last; ++number)
    {
        portraits.push_back(
            {readGreyPhoto(cv::format("%s/fairface/%d.jpg", data.c_str(), number)).image, {}});
        if (const auto face = plainFaceIn(portraits.back().image))
            poses.add({*face, 1});
    }
    for (Portrait& portrait : portraits)
        portrait.face = poses.mean();
    return portraits;
}

std::vector<Portrait> readGenerated(const std::string& data)
{
    std::vector<Portrait> portraits;
    for (const std::string& file : expandFolders({data + "/generated"}))
    {
        const cv::Mat image = readGreyPhoto(file).image;
        if (const auto face = plainFaceIn(image))
            portraits.push_back({image, *face});
    }
    return portraits;
}

} // namespace fit
