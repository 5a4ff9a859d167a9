// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_CONTENDERS_HPP
#define XFACEKIT_CONTENDERS_HPP

#include <opencv2/face.hpp>

#include <functional>
#include <string>
#include <vector>

namespace xfacekit {

/// A kind of recognizer to measure. Any cv::face::FaceRecognizer can be one.
struct Contender
{
    std::string name;
    std::function<cv::Ptr<cv::face::FaceRecognizer>()> create; ///< Makes an untrained model, on any thread
    int minPeople = 1;         ///< The fewest people that it can be trained on
    bool needsOneSize = false; ///< A trial resizes every face to the first in the gallery
};

/// Finds xface's recognizers and OpenCV's "LBPH", "Eigen" and "Fisher" by name, in any letter case.
/// Each has its default settings.
std::vector<Contender> contendersNamed(const std::vector<std::string>& names);

/// A DnnRecognizer, named after its file. It wants FinderOptions::networkCrops. Throws if the file is no use.
Contender networkContender(const std::string& networkFile);

/// Names the three main recognizers of xface, then OpenCV's three.
std::vector<std::string> usualContenderNames();

} // namespace xfacekit

#endif
