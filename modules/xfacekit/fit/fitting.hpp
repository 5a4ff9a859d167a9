// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FIT_FITTING_HPP
#define XFACEKIT_FIT_FITTING_HPP

#include "drawing.hpp"

#include <ostream>

namespace fit {

/// FairFace's photos up to the first number teach the verifier, and those up to the second weigh the evidence.
/// The rest are for testing.
constexpr int kLastForVerifier = 1700;
constexpr int kLastForEvidence = 2000;

/// Reads FairFace's photos with these numbers. Its authors aligned them, so they share one pose.
std::vector<Portrait> readFairFace(const std::string& data, int first, int last);

/// Reads the portraits of nobody in which the cascades plainly see a face.
std::vector<Portrait> readGenerated(const std::string& data);

/// Learns the verifier from openly licensed faces and drawings, and writes fitted/verifier.inc.
void writeVerifier(const std::string& data, std::ostream& out, std::ostream& log);

/// Fits the rules for the built-in verifier, and writes fitted/evidence.inc. YuNet marks the faces of LFW.
void writeEvidence(const std::string& data, const std::string& yunet, std::ostream& out, std::ostream& log);

} // namespace fit

#endif
