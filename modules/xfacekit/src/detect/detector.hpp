// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_DETECTOR_HPP
#define XFACEKIT_DETECTOR_HPP

#include "pyramid.hpp"

#include <optional>

namespace xfacekit {

constexpr float kDegree = CV_PI / 180;

struct Detection
{
    FacePose pose;
    float strength = 0; ///< Comparable within one step of one detector
};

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

    /// Returns the exact pose of the face near the guess, if there is one.
    virtual std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const = 0;

    /// Whether a confirmed face is beyond doubt.
    virtual bool isClear(const Detection& face) const = 0;
};

std::shared_ptr<const Detector> makeHaarDetector();
std::shared_ptr<const Detector> makeYunetDetector(const std::string& file);

} // namespace xfacekit

#endif
