// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_FIT_POPULATIONS_HPP
#define XFACE_FIT_POPULATIONS_HPP

#include <xfacekit/scenes.hpp>

namespace fit {

/// People who were photographed in one way. A gallery's people and its strangers come from the same population.
struct Population
{
    /// Whom one gallery is drawn from. The last two can be combined.
    enum Circle
    {
        kEverybody = 0,
        kSameGroup = 1, ///< The people whose names start alike, up to a slash
        kLookAlikes = 2 ///< The few people who are most like one of them
    };

    std::string name;
    xfacekit::Subjects subjects;
    int galleries = 0; ///< How many in each round are drawn from it
    int circle = kEverybody;
    int fewestPhotos = 1; ///< That each person is enrolled with
    int fewestPeople = 1;
};

/// The first is that of ordinary photos. The door clips are in none, so that they stay a test.
/// @param wholePhotosOnly Leaves out the sets that come cropped, and so are not in the finder's frame.
std::vector<Population> loadPopulations(xfacekit::DataFolder& data, bool wholePhotosOnly);

/// Noise from fine to cloudy, and flat shapes.
std::vector<cv::Mat> drawNonFaces();

} // namespace fit

#endif
