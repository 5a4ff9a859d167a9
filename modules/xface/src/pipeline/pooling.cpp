// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "pooling.hpp"

#include "score/scorer.hpp"

namespace cv::xface {

double totalWeight(const std::vector<PooledFace>& pool)
{
    double total = 0;
    for (const PooledFace& face : pool)
        total += face.weight;
    return total;
}

Mat_<double> meanScores(const std::vector<PooledFace>& pool)
{
    const double total = totalWeight(pool);
    Mat_<double> mean(pool.front().scores.size(), 0.0);
    for (const PooledFace& face : pool)
        for (int place = 0; place < mean.cols; ++place)
            mean(place) += face.weight / total * face.scores(place);
    return mean;
}

void keepBetterHalf(std::vector<PooledFace>& pool)
{
    const int best = placeOfHighest(meanScores(pool));
    std::stable_sort(pool.begin(), pool.end(), [best](const PooledFace& a, const PooledFace& b) {
        return a.scores(best) > b.scores(best);
    });
    pool.resize(pool.size() / 2 + 1);
}

} // namespace cv::xface
