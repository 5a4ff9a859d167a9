// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "haar_detector.hpp"

namespace xfacekit {
namespace {

/// The usual rule, and the lenient one.
const EvidenceRule kEvidenceRules[] = {
#include "fitted/evidence.inc"
};

/// Evidence this far above the threshold is beyond doubt: the odds are 2,000 times better.
constexpr float kCertainMargin = 7.6F;

/// The mean of fewer frontal windows is too unsteady to cut by, so the verifier gives the pose.
constexpr int kFewWindows = 4;

/// Where the cascades see no face, the verifier must find one more likely than not.
constexpr float kEvenOdds = 0;

/// The lenient search has too many guesses for the cascades' close looks, so the verifier must give 1 to 20 first.
constexpr float kOddsWorthALook = -3;

/// The verifier's log odds count within these limits. It doubts a face that is unlike any that it has seen, and must
/// not overrule cascades that are sure.
constexpr float kLeastOdds = -1;
constexpr float kMostOdds = 8;

/// The share of the photo's side from which a face gets an allowance: about the smallest face at 640x480.
constexpr float kProminentShare = 1.F / 16;

} // namespace

float allowanceFor(const FacePose& face, cv::Size2f photo)
{
    return std::log(std::max(face.side / (kProminentShare * std::sqrt(photo.area())), 1.F));
}

HaarDetector::HaarDetector(const HaarCascades& cascades, Strictness strictness, const EvidenceRule& rule,
                           std::unique_ptr<const Detector> lenient)
    : looks_(cascades, strictness), strictness_(strictness), rule_(rule), lenient_(std::move(lenient))
{
}

std::vector<Detection> HaarDetector::guess(const Pyramid& photo, const Search& search) const
{
    std::vector<Detection> guesses = looks_.guess(photo, search);
    if (strictness_ == Strictness::kLenient)
        std::erase_if(guesses, [&](const Detection& guess) {
            return verifier_.refine(photo, guess.pose).strength < kOddsWorthALook;
        });
    return guesses;
}

std::optional<Candidate> HaarDetector::examine(const Pyramid& photo, const FacePose& guess) const
{
    if (const auto votes = looks_.lookAround(photo, guess); votes && votes->windows >= kFewWindows)
        return candidateOf(photo, *votes, verifier_.refine(photo, votes->pose).strength);
    const Detection face = verifier_.refine(photo, guess);
    if (face.strength < kEvenOdds)
        return std::nullopt;
    return candidateOf(photo, looks_.lookAt(photo, face.pose), face.strength);
}

Candidate HaarDetector::candidateOf(const Pyramid& photo, const HaarVotes& votes, float odds) const
{
    Facts facts(std::sqrt(static_cast<float>(votes.windows)),
                std::log1p(votes.leftEye) + std::log1p(votes.rightEye),
                std::clamp(odds, kLeastOdds, kMostOdds), 0);
    if (rule_.weights.dot(facts) < rule_.threshold + kCertainMargin)
        facts[3] = std::log1p(static_cast<float>(looks_.countProfiles(photo, votes)));
    return {votes.pose, facts};
}

std::optional<Detection> HaarDetector::confirm(const Pyramid& photo, const FacePose& guess) const
{
    const std::optional<Candidate> candidate = examine(photo, guess);
    if (!candidate)
        return std::nullopt;
    const float margin = rule_.weights.dot(candidate->facts) - rule_.threshold;
    if (margin + allowanceFor(candidate->pose, photo.photoSize()) < 0)
        return std::nullopt;
    return Detection{candidate->pose, margin / kCertainMargin};
}

std::shared_ptr<const Detector> makeHaarDetector()
{
    const HaarCascades cascades;
    return std::make_shared<HaarDetector>(
        cascades, Strictness::kUsual, kEvidenceRules[0],
        std::make_unique<HaarDetector>(cascades, Strictness::kLenient, kEvidenceRules[1]));
}

} // namespace xfacekit
