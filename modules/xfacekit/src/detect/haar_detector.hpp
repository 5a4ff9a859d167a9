// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_HAAR_DETECTOR_HPP
#define XFACEKIT_HAAR_DETECTOR_HPP

#include "haar_looks.hpp"
#include "verifier.hpp"

namespace xfacekit {

/// What speaks for a face: the frontal cascade, the eye cascade, the verifier, and the profile cascade.
using Facts = cv::Vec4f;

/// The evidence for a face is a weighted sum of its facts, in log odds.
struct EvidenceRule
{
    Facts weights;
    float threshold;
};

/// A place that may hold a face.
struct Candidate
{
    FacePose pose;
    Facts facts;
};

/// What is added to a face's evidence for its size. A photo has fewer places for a large false alarm.
float allowanceFor(const FacePose& face, cv::Size2f photo);

/// The cascades propose faces, and judge them together with the verifier.
class HaarDetector : public Detector
{
public:
    HaarDetector(const HaarCascades& cascades, Strictness strictness, const EvidenceRule& rule,
                 std::unique_ptr<const Detector> lenient = nullptr);

    std::vector<Detection> guess(const Pyramid& photo, const Search& search) const override;
    std::optional<Detection> confirm(const Pyramid& photo, const FacePose& guess) const override;
    const Detector* lenient() const override { return lenient_.get(); }

    /// Gathers the facts, unless a glance rules a face out. The profile's is left at 0 if the rule is certain without it.
    std::optional<Candidate> examine(const Pyramid& photo, const FacePose& guess) const;

private:
    Candidate candidateOf(const Pyramid& photo, const HaarVotes& votes, float odds) const;

    HaarLooks looks_;
    Verifier verifier_;
    Strictness strictness_;
    EvidenceRule rule_;
    std::unique_ptr<const Detector> lenient_;
};

} // namespace xfacekit

#endif
