// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/face_set.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <utility>

namespace xfacekit {

void FaceSet::add(const cv::Mat& image, int label, const std::string& file)
{
    images.push_back(image);
    labels.push_back(label);
    files.push_back(file);
}

std::vector<std::vector<int>> FaceSet::indicesByLabel() const
{
    if (labels.size() != images.size())
        CV_Error_(cv::Error::StsBadArg,
                  ("The set has %zu images but %zu labels", images.size(), labels.size()));
    std::vector<std::vector<int>> indices(names.size());
    for (int i = 0; i < size(); ++i)
    {
        if (labels[i] < 0 || std::cmp_greater_equal(labels[i], names.size()))
            CV_Error_(cv::Error::StsBadArg,
                      ("Image %d has label %d, but the set has %zu names", i, labels[i], names.size()));
        indices[labels[i]].push_back(i);
    }
    return indices;
}

int FaceSet::peopleCount() const
{
    const auto indices = indicesByLabel();
    return static_cast<int>(
        std::count_if(indices.begin(), indices.end(), [](const auto& own) { return !own.empty(); }));
}

FaceSet FaceSet::subset(const std::vector<int>& indices) const
{
    FaceSet chosen;
    chosen.names = names;
    for (const int i : indices)
    {
        if (i < 0 || i >= size())
            CV_Error_(cv::Error::StsOutOfRange, ("There is no image %d in a set of %d", i, size()));
        chosen.add(images[i], labels.at(i), files.empty() ? std::string() : files.at(i));
    }
    return chosen;
}

FaceSet FaceSet::people(int begin, int end) const
{
    std::vector<int> chosen;
    for (int i = 0; i < size(); ++i)
        if (labels.at(i) >= begin && labels[i] < end)
            chosen.push_back(i);
    return subset(chosen);
}

FaceSet FaceSet::photos(int begin, int end) const
{
    std::vector<int> chosen;
    for (const std::vector<int>& own : indicesByLabel())
        for (int i = std::max(begin, 0); i < std::min(end, static_cast<int>(own.size())); ++i)
            chosen.push_back(own[i]);
    return subset(chosen);
}

FaceSet FaceSet::resized(cv::Size imageSize) const
{
    FaceSet result = *this;
    for (cv::Mat& image : result.images)
    {
        if (image.empty() || image.size() == imageSize)
            continue;
        const bool shrinks = imageSize.area() < image.size().area();
        cv::Mat scaled;
        cv::resize(image, scaled, imageSize, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_LINEAR);
        image = scaled;
    }
    return result;
}

} // namespace xfacekit
