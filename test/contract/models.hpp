// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_CONTRACT_MODELS_HPP
#define XFACE_TEST_CONTRACT_MODELS_HPP

#include <opencv2/xface/gallery_recognizer.hpp>

#include <map>
#include <string>

namespace contract {

using Recognizer = cv::Ptr<cv::face::GalleryRecognizer>;

/// How to create each algorithm, classifier and paper preset, under a name that suits a file.
const std::map<std::string, std::function<Recognizer()>>& everyKindOfModel();

std::string readFile(const std::string& file);
void writeFile(const std::string& file, const std::string& bytes);

} // namespace contract

#endif
