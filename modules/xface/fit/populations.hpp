// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_POPULATIONS_HPP
#define XFACE_FIT_POPULATIONS_HPP

#include <xfacekit/scenes.hpp>

namespace fit {

/// People who were photographed in one way. A gallery's people and its strangers come from the same population.
struct Population
{
    enum Circle
    {
        kEverybody,
        kLookAlikes, ///< A gallery is drawn from the few people who are most like one of them
        kSameGroup   ///< A gallery is drawn from the people whose names start alike, up to a slash
    };

    std::string name;
    xfacekit::Subjects subjects;
    int galleries = 0;       ///< How many of every hundred or so are drawn from it
    double importance = 1;   ///< Of naming its people
    double admitted = 0.012; ///< The share of its strangers that a rule may admit, in each kind of gallery
    Circle circle = kEverybody;
};

/// The first is that of ordinary photos. The door clips are in none, so that they stay a test.
/// @param wholePhotosOnly Leaves out the sets that come cropped, and so are not in the finder's frame.
std::vector<Population> loadPopulations(xfacekit::DataFolder& data, bool wholePhotosOnly);

/// Noise from fine to cloudy, and flat shapes.
std::vector<cv::Mat> drawNonFaces();

} // namespace fit

#endif
