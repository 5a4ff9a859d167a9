// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PHOTO_RECOGNIZER_HPP
#define XFACEKIT_PHOTO_RECOGNIZER_HPP

#include "xfacekit/finder_record.hpp"
#include "xfacekit/load_faces.hpp"

#include <opencv2/xface/gallery_recognizer.hpp>

namespace xfacekit {

constexpr const char* kDefaultAlgorithm = "L12D2PCANet";

using cv::face::kStrangerDistance;

/// What to tell the user of a model that has no threshold().
constexpr const char* kNoScaleAdvice = "this model has no scale to tell strangers by, so it accepts nobody; "
                                       "calibrate it on a hundred or more faces "
                                       "of strangers (xface calibrate MODEL PHOTOS), or give it a threshold";

struct Enrolment
{
    int photos = 0; ///< How many this call enrolled
    int people = 0; ///< How many people they show
    std::vector<SkippedFile> skipped;
    std::vector<std::pair<std::string, std::string>>
        lookAlikes; ///< New names, both enrolled, that may be one person
};

/// What enrol() does with a new name whose photos pass for somebody enrolled.
enum class Twins
{
    kRefuse, ///< Skip its photos, and say whom they pass for
    kAllow
};

struct Calibration
{
    int faces = 0; ///< How many strangers' faces were found
    std::vector<SkippedFile> skipped;
};

/// A face in a photo, and how near it is to one enrolled person.
struct Match
{
    cv::Rect box;
    std::string nearest;
    double distance = 0;
    bool accepted = false; ///< The distance is below the threshold; otherwise this is a stranger
};

struct IdentifiedFile
{
    std::string file;
    std::vector<Match> faces;
    std::string error; ///< Why the file could not be read, or empty
};

/// The threshold that the recognizer was given, or else kStrangerDistance if it has a scale.
std::optional<double> thresholdOf(const cv::face::GalleryRecognizer& recognizer);

/// The label's info, or its number if it has none.
std::string nameOf(const cv::face::GalleryRecognizer& recognizer, int label);

/// PhotoRecognizer::people() and remove() for a bare recognizer, as they need no detector.
std::vector<Person> listPeople(const cv::face::GalleryRecognizer& recognizer);
Person removePerson(cv::face::GalleryRecognizer& recognizer, const std::string& name);

/// A recognizer with the face finder that makes its crops: from photos to names.
/// The const calls are safe from many threads. Copies share the recognizer.
class PhotoRecognizer
{
public:
    /// Starts an empty model that turns strangers away.
    explicit PhotoRecognizer(const std::string& algorithm = kDefaultAlgorithm,
                             const FinderOptions& options = {});

    /// Starts an empty model on a pretrained network: see cv::face::DnnRecognizer.
    static PhotoRecognizer withNetwork(const std::string& networkFile, FinderOptions options = {});

    /// Wraps a recognizer whose faces, if it has any, were cropped by such a finder.
    PhotoRecognizer(cv::Ptr<cv::face::GalleryRecognizer> recognizer, FaceFinder finder);

    /// Loads a model with the finder that it records.
    /// `yunet` and `network` say where the model's files are now, if they have moved.
    static PhotoRecognizer load(const std::string& file, const std::string& yunet = {},
                                int smallestFace = FinderOptions().smallestFace,
                                const std::string& network = {});

    const cv::Ptr<cv::face::GalleryRecognizer>& recognizer() const { return recognizer_; }
    const FaceFinder& finder() const { return finder_; }

    /// The distance from which a face is a stranger's: that of setThreshold(), or thresholdOf() the recognizer.
    /// Without one, the nearest person is only a guess and nobody is accepted.
    std::optional<double> threshold() const;

    /// Overrides the model's threshold in this object, and not in its file. Infinity accepts every face.
    void setThreshold(double threshold);

    /// Tells whether a face at this distance from a person gets their name.
    bool accepts(double distance) const;

    /// Adds the photos, a few thousand at a time. A name that is already enrolled gets more photos.
    /// Throws if none can be used. If it is stopped midway, the photos enrolled so far stay.
    Enrolment enrol(const PhotoList& list, const ShowProgress& progress = {}, Twins twins = Twins::kRefuse);

    /// Gives every face in these photos to GalleryRecognizer::calibrate(). They must show nobody who is enrolled,
    /// and their names do not count. recognizer()->clearBackground() undoes it.
    Calibration calibrate(const PhotoList& strangers, double rate = 0.01, const ShowProgress& progress = {});

    /// Takes a person out of the model. Throws if nobody has that name.
    Person remove(const std::string& name);

    /// Lists the people by label.
    std::vector<Person> people() const;

    /// Finds and names the faces of an image, largest first.
    std::vector<Match> identify(const cv::Mat& photo) const;

    /// Names faces that finder() has found, leaving out any crop that the recognizer finds blank.
    std::vector<Match> match(const std::vector<Face>& faces) const;

    /// Reads and identifies files on all threads. Reports each in order, on the calling thread.
    void identifyFiles(const std::vector<std::string>& files,
                       const std::function<void(const IdentifiedFile&)>& report) const;

    /// Returns the face that is nearest to the named person. Throws if there is no face or no such person.
    Match verify(const std::vector<Face>& faces, const std::string& name) const;

private:
    cv::Ptr<cv::face::GalleryRecognizer> recognizer_;
    FaceFinder finder_;
    std::optional<double> threshold_;
};

} // namespace xfacekit

#endif
