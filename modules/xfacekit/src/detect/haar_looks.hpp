// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_HAAR_LOOKS_HPP
#define XFACEKIT_HAAR_LOOKS_HPP

#include "haar_search.hpp"
#include "votes.hpp"

namespace xfacekit {

/// OpenCV's cascades, which take a while to read.
struct HaarCascades
{
    Cascade frontal = Cascade::read(cascadeFile("haarcascade_frontalface_alt2.xml"));
    Cascade profile = Cascade::read(cascadeFile("haarcascade_profileface.xml"));
    Cascade eye = Cascade::read(cascadeFile("haarcascade_righteye_2splits.xml"));
};

enum class Strictness
{
    kUsual,
    kLenient ///< Several times slower
};

/// What the cascades make of one place.
struct HaarVotes
{
    FacePose pose;
    FacePose roughPose; ///< Around which the windows were tried
    int windows = 0;    ///< Of the frontal cascade
    float leftEye = 0;  ///< The sum of its windows' scores
    float rightEye = 0;
};

/// Runs the cascades over a photo, and closely around a guess. Nothing here is learned by xface.
class HaarLooks
{
public:
    HaarLooks(const HaarCascades& cascades, Strictness strictness);

    std::vector<Detection> guess(const Pyramid& photo, const Search& search) const
    {
        return search_.guess(photo, search);
    }

    /// Returns nothing if the frontal cascade sees no face near the guess.
    std::optional<HaarVotes> lookAround(const Pyramid& photo, const FacePose& guess) const;

    /// Counts the votes for a face whose pose is known.
    HaarVotes lookAt(const Pyramid& photo, const FacePose& face) const;

    int countProfiles(const Pyramid& photo, const HaarVotes& votes) const;

private:
    struct Settings;
    HaarLooks(const HaarCascades& cascades, const Settings& settings);

    Votes lookClosely(const Pyramid& photo, const FacePose& roughPose) const;
    HaarVotes withEyes(const Pyramid& photo, HaarVotes votes) const;

    HaarSearch search_;
    StackScanner firstLook_;
    int windowsOfFirstLook_;
    StackScanner face_;
    StackScanner profile_;
    StackScanner eye_;
};

} // namespace xfacekit

#endif
