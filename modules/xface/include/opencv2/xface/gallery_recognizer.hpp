// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_GALLERY_RECOGNIZER_HPP
#define OPENCV_XFACE_GALLERY_RECOGNIZER_HPP

#include "opencv2/core.hpp"
#include "opencv2/face.hpp"

#include <functional>
#include <memory>
#include <vector>

namespace cv {

namespace xface {
class Design;
class Model;
} // namespace xface

namespace face {

//! @addtogroup xface
//! @{

//! The threshold that admits about one stranger in a hundred, if GalleryRecognizer::hasScale().
constexpr double kStrangerDistance = 50;

//! The most photos that a gallery or a training set holds.
constexpr int kMaxPhotos = 250000;

//! The shortest and the longest side of a face, in pixels.
constexpr int kMinFaceSide = 12;
constexpr int kMaxFaceSide = 16384;

/** @brief The base of every xface recognizer: the FaceRecognizer interface, and calls to manage a gallery.

Images are cropped faces: grey, BGR or BGRA, of any depth, from 12 to 16384 pixels a side. A gallery holds up
to 250,000 photos. A lower distance is a better match. Where hasScale(), an enrolled photo is near 0, about
one stranger in a hundred is below 50, and about two are below 100. A blank image is at DBL_MAX from everybody.

A call that throws leaves the model as it was. Every call is safe from many threads at once: a prediction
that runs beside a change sees the model from before or after it.
*/
class CV_EXPORTS_W GalleryRecognizer : public FaceRecognizer
{
public:
    using FaceRecognizer::predict;

    ~GalleryRecognizer() CV_OVERRIDE;

    /** @brief Enrols the photos in place of any earlier gallery, and learns from them what is not built in.

    Label info stays.
    */
    void train(InputArrayOfArrays src, InputArray labels) CV_OVERRIDE;

    /** @brief Enrols more photos. A model that has learned nothing yet learns from them, as in train(). */
    void update(InputArrayOfArrays src, InputArray labels) CV_OVERRIDE;

    /** @brief Learns the filters and the prior, or the subspace, from a training set, and empties the gallery.

    What is learned here replaces what is built in, and stays fixed while update() enrols a gallery, until
    train() or clear(). Without labels, each face counts as a person of its own.
    */
    CV_WRAP void learn(InputArrayOfArrays src, InputArray labels = noArray());

    /** @brief Takes a person's features and label info out of the model. The label must be enrolled. */
    CV_WRAP void remove(int label);

    /** @brief Lists the people enrolled.
    @param labels Their labels, in ascending order.
    @param photoCounts How many photos of each were enrolled.
    */
    CV_WRAP void getPeople(CV_OUT std::vector<int>& labels, CV_OUT std::vector<int>& photoCounts) const;

    /** @brief Sends the collector one distance for each person, where OpenCV sends one for each photo. */
    void predict(InputArray src, Ptr<PredictCollector> collector) const CV_OVERRIDE;

    /** @brief Finds the nearest people, best first, whatever the threshold.
    @param src The face.
    @param count How many people to return. A smaller gallery returns all of its people.
    @param labels Their labels.
    @param distances Their distances.
    */
    CV_WRAP void predictTop(InputArray src, int count, CV_OUT std::vector<int>& labels,
                            CV_OUT std::vector<double>& distances) const;

    /** @brief Gives predict()'s answer for each of many faces, on all threads. */
    CV_WRAP void predictBatch(InputArrayOfArrays src, CV_OUT std::vector<int>& labels,
                              CV_OUT std::vector<double>& distances) const;

    /** @brief Finds the nearest person to each of many faces, whatever the threshold, on all threads. */
    CV_WRAP void predictNearest(InputArrayOfArrays src, CV_OUT std::vector<int>& labels,
                                CV_OUT std::vector<double>& distances) const;

    /** @brief Finds the nearest people to several faces of one person, such as the frames of a visit.

    Just over half of the faces, those that match best, count as one probe, in which the sharper ones weigh more.
    Blank ones are left out.
    @param src The faces.
    @param count How many people to return.
    @param labels Their labels, best first.
    @param distances Their distances.
    */
    CV_WRAP void predictPooled(InputArrayOfArrays src, int count, CV_OUT std::vector<int>& labels,
                               CV_OUT std::vector<double>& distances) const;

    /** @brief Returns the distance from a face to the enrolled person whom it claims to be. */
    CV_WRAP double verify(InputArray src, int label) const;

    /** @brief Returns the distance between two faces, on predict()'s scale. The model may be empty. */
    CV_WRAP double compare(InputArray first, InputArray second) const;

    /** @brief Keeps these strangers as a background, of which at most the chosen share falls below 50.

    Ridge regression learns to tell the gallery from them, and every later update() and remove() is solved and
    calibrated with them again. Somebody among them who is later enrolled leaves the background. It is saved with
    the model, and lasts until the next calibrate(), clearBackground(), train(), learn() or clear().
    @param strangers Faces of people who are not enrolled: at least 1 / rate of them.
    @param rate The share to admit, above 0 and below 1.
    */
    CV_WRAP void calibrate(InputArrayOfArrays strangers, double rate = 0.01);

    /** @brief Returns how many strangers' faces the model keeps from calibrate(). */
    CV_WRAP int getBackgroundSize() const;

    /** @brief Forgets the strangers of calibrate(), and the calibration with them. */
    CV_WRAP void clearBackground();

    /** @brief Tells whether about one stranger in a hundred is below 50. If not, calibrate() makes it so. */
    CV_WRAP bool hasScale() const;

    /** @brief Computes what the recognizer sees of a face, as one CV_32F row. Needs train() or learn(). */
    CV_WRAP void getFeatures(InputArray src, OutputArray features) const;

    /** @brief Sets a function that train(), update() and learn() call with the share of their work done.

    Calls do not overlap, but may come from any thread. Returning false acts as cancel(). The
    function may query the recognizer, but must not change its gallery.
    */
    void setProgressCallback(const std::function<bool(double)>& callback);

    /** @brief Returns the share, from 0 to 1, that the running or last training call has done. */
    CV_WRAP double getProgress() const;

    /** @brief Makes a train(), update() or learn() that is running on another thread throw. */
    CV_WRAP void cancel();

    /** @brief Keeps a value of the caller's with the model and its file. An empty value erases the key.

    Like label info, it survives train() and learn(), is replaced by read() and is erased by clear().
    */
    CV_WRAP void setMetadata(const String& key, const String& value);

    /** @brief Returns what setMetadata() stored under the key, or an empty string. */
    CV_WRAP String getMetadata(const String& key) const;

    /** @brief Returns the distance from which predict() answers -1. It starts at DBL_MAX. */
    CV_WRAP double getThreshold() const CV_OVERRIDE;

    /** @brief Sets the distance from which predict() answers -1. 50 turns strangers away. */
    CV_WRAP void setThreshold(double threshold) CV_OVERRIDE;

    void setLabelInfo(int label, const String& strInfo) CV_OVERRIDE;
    String getLabelInfo(int label) const CV_OVERRIDE;
    std::vector<int> getLabelsByString(const String& str) const CV_OVERRIDE;

    /** @brief Saves the model. The file is replaced whole or not at all, and keeps its permissions. */
    void write(const String& filename) const CV_OVERRIDE;
    void write(FileStorage& fs) const CV_OVERRIDE;
    void save(const String& filename) const CV_OVERRIDE;

    /** @brief Saves the model as a file that only its owner can read.
    @param filename The file.
    @param replace Whether to replace an existing file. Otherwise that stays, and the call throws.
    */
    CV_WRAP void savePrivate(const String& filename, bool replace = false) const;

    /** @brief Replaces the model and its settings with a saved one of the same algorithm. */
    void read(const String& filename) CV_OVERRIDE;
    void read(const FileNode& fn) CV_OVERRIDE;

    /** @brief Returns true while nobody is enrolled. */
    bool empty() const CV_OVERRIDE;

    /** @brief Forgets everything but the settings, the threshold and the progress callback. */
    void clear() CV_OVERRIDE;

    /** @brief Returns a new recognizer with this one's algorithm and settings, which has learned nothing. */
    CV_WRAP Ptr<GalleryRecognizer> cloneEmpty() const;

    String getDefaultName() const CV_OVERRIDE;

    /** @brief Returns the name of the recognizer's class, such as "L12D2PCANet". */
    CV_WRAP String getAlgorithm() const;

protected:
    //! @cond IGNORED
    GalleryRecognizer(const String& algorithm, const std::shared_ptr<const xface::Design>& design);

    //! The model as it is now. Later changes to the recognizer do not touch it.
    std::shared_ptr<const xface::Model> model() const;
    //! @endcond

private:
    struct Impl;
    std::unique_ptr<Impl> impl;
};

/** @brief Lists the names that createRecognizer() takes. */
CV_EXPORTS_W std::vector<String> getRecognizerNames();

/** @brief Creates a recognizer with its default settings from the name of its class, in any letter case. */
CV_EXPORTS_W Ptr<GalleryRecognizer> createRecognizer(const String& algorithm);

/** @brief Loads a saved xface model of any algorithm. */
CV_EXPORTS_W Ptr<GalleryRecognizer> loadRecognizer(const String& filename);

/** @brief Returns an image of any depth in 8 bits, as the recognizers read it, and without its alpha channel.

The brightest value tells the scale: 0 to 1 or 0 to 255 for floats, and 0 to 255 or 0 to 65535 for integers.
An 8-bit grey or BGR image is not copied.
*/
CV_EXPORTS Mat convertToEightBits(InputArray image);

/** @brief Names the instruction set that the recognizers use on this CPU, such as "AVX2" or "NEON". */
CV_EXPORTS_W String getInstructionSet();

//! @}

} // namespace face
} // namespace cv

#endif
