// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_VERIFIER_HPP
#define XFACEKIT_VERIFIER_HPP

#include "detector.hpp"

namespace xfacekit {

/// A small perceptron that tells whether a face is near a pose, and where exactly. It has learned the faces that
/// OpenCV's cascades know least: dark, half-turned and masked ones.
class Verifier
{
public:
    static constexpr int kInputs = 576;

    /// The log odds of a face, and then what correctionFor() gives.
    static constexpr int kOutputs = 5;

    /// Each has a row for each input and a last one of biases. All but the last layer are rectified.
    using Layers = std::vector<cv::Mat1f>;

    /// With the built-in weights.
    Verifier();
    explicit Verifier(Layers layers) : layers_(std::move(layers)) {}

    /// Returns the input for a pose: a row of bytes, which stand for values from 0 to 1.
    static cv::Mat1b describe(const Pyramid& photo, const FacePose& pose, bool mirrored = false);

    /// The step from a pose to the face: across and down in sides, the log of the sides' ratio, and the tilt.
    static cv::Vec4f correctionFor(const FacePose& pose, const FacePose& face);

    /// Moves the pose onto the face, if there is one. The strength is the log odds of that.
    Detection refine(const Pyramid& photo, const FacePose& guess) const;

private:
    Detection look(const Pyramid& photo, const FacePose& pose, bool mirrored) const;

    Layers layers_;
};

} // namespace xfacekit

#endif
