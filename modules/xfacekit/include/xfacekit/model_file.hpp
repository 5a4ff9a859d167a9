// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_MODEL_FILE_HPP
#define XFACEKIT_MODEL_FILE_HPP

#include "xfacekit/photo_recognizer.hpp"

namespace xfacekit {

/// Loads any recognizer. `network` is where its pretrained network is now, if it has one and that has moved.
cv::Ptr<cv::face::GalleryRecognizer> readModelFile(const std::string& file, const std::string& network = {});

/// Throws if createModelFile() would refuse the name, so that a caller can learn it before training.
void checkNewModelFile(const std::string& file, bool replace);

/// Saves a model as a file that only its owner can read. An existing file stays unless `replace` is set.
void createModelFile(const std::string& file, const PhotoRecognizer& model, bool replace);

/// Loads, changes and saves a model file under a lock, so that changes made at once take turns.
/// The file stays as it was if `change` throws. The other arguments are as in PhotoRecognizer::load().
void changeModelFile(const std::string& file, const std::function<void(PhotoRecognizer&)>& change,
                     const std::string& yunet = {}, int smallestFace = FinderOptions().smallestFace,
                     const std::string& network = {});

/// Takes a person out of a model file, under the same lock. It needs no detector.
Person removeFromModelFile(const std::string& file, const std::string& name, const std::string& network = {});

/// Drops the strangers of a calibration from a model file in the same way, and returns how many faces it held.
int clearBackgroundOfModelFile(const std::string& file, const std::string& network = {});

} // namespace xfacekit

#endif
