// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_DETECTOR_HPP
#define XFACEKIT_DETECTOR_HPP

#include "pyramid.hpp"

#include <optional>

namespace xfacekit {

struct Detection
{
    FacePose pose;
    float strength = 0; ///< Comparable within one step of one detector
};

/// Finds faces in two steps: a rough search of the whole photo, then a close look at each guess.
/// Safe from many threads.
class Detector
{
public:
    virtual ~Detector() = default;

    /// Returns places that may hold a face, with repeats and false alarms.
    virtual std::vector<Detection> guess(const Pyramid& photo) const = 0;

    /// Returns the exact pose of the face near the guess, if there is one.
    virtual std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const = 0;
};

std::shared_ptr<const Detector> makeHaarDetector();
std::shared_ptr<const Detector> makeYunetDetector(const std::string& file);

} // namespace xfacekit

#endif
