// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "ranking.hpp"

#include "common/parallel.hpp"

#include <opencv2/core/utility.hpp>

#include <algorithm>
#include <tuple>

namespace cv::xface {

std::vector<Match> rankPeople(const Gallery& gallery, const Mat_<double>& distances, int count)
{
    if (count < 1)
        CV_Error(Error::StsOutOfRange, format("The count of people is %d, but must be at least 1", count));
    std::vector<Match> matches(gallery.size());
    for (int place = 0; place < gallery.size(); ++place)
        matches[place] = {gallery.people()[place].label, distances(place)};
    const auto end = matches.begin() + std::min(count, gallery.size());
    std::partial_sort(matches.begin(), end, matches.end(), [](const Match& first, const Match& second) {
        return std::tie(first.distance, first.label) < std::tie(second.distance, second.label);
    });
    return {matches.begin(), end};
}

std::vector<Match> findNearest(const Model& model, int count, const std::function<Probes(Range)>& faces)
{
    constexpr int kMostInOnePass = 16; // Faces that share one pass over the gallery
    const int chunkSize = std::clamp(count / std::max(getNumThreads(), 1), 1, kMostInOnePass);
    std::vector<Match> matches(count);
    forEachIndex(divUp(count, chunkSize), [&](int chunk) {
        const int first = chunk * chunkSize;
        const Mat_<double> distances = model.measure(faces({first, std::min(first + chunkSize, count)}));
        for (int i = 0; i < distances.rows; ++i)
        {
            const double* best = std::min_element(distances[i], distances[i] + distances.cols);
            matches[first + i] = {model.gallery().people()[best - distances[i]].label, *best};
        }
    });
    return matches;
}

} // namespace cv::xface
