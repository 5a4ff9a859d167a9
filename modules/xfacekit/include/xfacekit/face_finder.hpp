// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FACE_FINDER_HPP
#define XFACEKIT_FACE_FINDER_HPP

#include "xfacekit/photo_file.hpp"

#include <opencv2/core.hpp>

#include <memory>
#include <string>
#include <vector>

namespace xfacekit {

class Detector;

struct FinderOptions
{
    bool cropped = false; ///< Each photo is one cropped face, and is used as it is unless it is blank
    std::string yunet;    ///< A YuNet file to detect with, in place of OpenCV's Haar cascades
    int smallestFace =
        30; ///< The side in pixels of the smallest face sought, from 20 to 10,000. Larger is quicker
    bool networkCrops =
        false; ///< Crops are BGR, and detected ones 112x112 as FaceRecognizerSF::alignCrop cuts them
};

struct FacePose
{
    cv::Point2f centre;
    float side = 0; ///< Of a square from the forehead to the chin
    float tilt = 0; ///< Clockwise, in radians
};

/// A face, placed in the pixels of the upright, full-size photo.
struct Face
{
    FacePose pose;
    cv::Rect box;      ///< The pose's square without its tilt, clipped to the photo
    cv::Mat crop;      ///< What a recognizer takes: grey unless it is for a network, and upright if detected
    bool clear = true; ///< False where the evidence was barely enough, as behind a mask or for a pattern
};

struct SearchedFile
{
    std::vector<Face> faces;
    std::string error; ///< Why the file could not be read, or empty. A damaged video may give faces too
    bool isVideo = false;
};

/// Turns photos into face crops. Safe from many threads, and cheap to copy.
class FaceFinder
{
public:
    /// Throws if an option is out of range, or the detector's file is missing or damaged.
    explicit FaceFinder(FinderOptions options = {});

    const FinderOptions& options() const { return options_; }

    /// Finds the faces of any image that toGrey() takes, largest first. A photo without a clear face is
    /// also tried on its side and upside down.
    std::vector<Face> find(const cv::Mat& photo) const;

    /// As find(), decoding no more than is needed. Throws, naming the file, if it cannot be read.
    std::vector<Face> findInFile(const std::string& file) const;

    /// As findInFile(), for a job that goes on after a bad file.
    SearchedFile searchFile(const PhotoSource& photo) const;

    /// Finds again, in the next frame of a video, those faces that have moved little. Also finds new faces
    /// within the `searched` parts. The time goes with the faces and those parts, and the frame is never turned.
    std::vector<Face> follow(const cv::Mat& frame, const std::vector<Face>& before,
                             const std::vector<cv::Rect>& searched = {}) const;

private:
    FinderOptions options_;
    std::shared_ptr<const Detector> detector_; ///< Null for cropped photos
};

} // namespace xfacekit

#endif
