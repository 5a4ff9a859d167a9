// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_DETECTOR_HPP
#define XFACEKIT_DETECTOR_HPP

#include "pyramid.hpp"

#include <algorithm>
#include <optional>

namespace xfacekit {

constexpr float kDegree = CV_PI / 180;

struct Detection
{
    FacePose pose;
    float strength = 0; ///< Comparable within one step of one detector
};

inline void sortByStrength(std::vector<Detection>& detections)
{
    std::ranges::stable_sort(detections,
                             [](const Detection& a, const Detection& b) { return a.strength > b.strength; });
}

/// Where faces are sought.
struct Search
{
    cv::Rect region;
    float smallestFace = 0;
    float tilt = 0;      ///< That of an upright face: a multiple of a right angle
    bool glance = false; ///< Clear faces without tilt will do
};

/// Finds faces in two steps: a rough search, then a close look at each guess.
/// Safe from many threads.
class Detector
{
public:
    virtual ~Detector() = default;

    /// Returns places that may hold a face, with repeats and false alarms.
    virtual std::vector<Detection> guess(const Pyramid& photo, const Search& search) const = 0;

    /// Returns the exact pose of the face near the guess, if there is one. Its strength is 0 if it is barely a face,
    /// less if it passes only as the photo's subject, and 1 or more if it is beyond doubt.
    virtual std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const = 0;

    /// A slower detector for difficult faces, whose false alarms are too many for small ones. May be null.
    virtual const Detector* lenient() const { return nullptr; }
};

std::shared_ptr<const Detector> makeHaarDetector();
std::shared_ptr<const Detector> makeYunetDetector(const std::string& file);

} // namespace xfacekit

#endif
