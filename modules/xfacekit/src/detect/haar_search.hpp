// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_HAAR_SEARCH_HPP
#define XFACEKIT_HAAR_SEARCH_HPP

#include "cascade.hpp"
#include "detector.hpp"

namespace xfacekit {

/// The first step of the Haar detector: slides a face cascade over a photo at every size, and at three tilts.
class HaarSearch
{
public:
    explicit HaarSearch(Cascade face);

    std::vector<Detection> guess(const Pyramid& photo, const Search& search) const;

private:
    /// The sides of the windows, in the photo's pixels.
    using Sides = std::vector<float>;

    std::vector<Detection> scanSide(const Pyramid& photo, const cv::Rect& region, float side) const;
    std::vector<Detection> scanUpright(const Pyramid& photo, const cv::Rect& region,
                                       const Sides& sides) const;
    std::vector<Detection> scanTurned(const Pyramid& photo, const cv::Rect& region, Sides sides,
                                      float tilt) const;

    ImageScanner scanner_;
};

} // namespace xfacekit

#endif
