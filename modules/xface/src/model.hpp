// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_MODEL_HPP
#define OPENCV_XFACE_MODEL_HPP

#include "people.hpp"
#include "photos.hpp"
#include "progress.hpp"
#include "storage/record.hpp"

#include <memory>
#include <vector>

namespace cv::xface {

class Model;
using ModelPtr = std::shared_ptr<const Model>;

/// One algorithm's settings, what it has learned, and its gallery: all that GalleryRecognizer leaves open.
///
/// A model never changes. Each change returns a new one, which may share data with the old, so a failed
/// change loses nothing and predictions need no lock. Crops are those of working_crop.hpp.
class Model
{
public:
    virtual ~Model() = default;

    virtual Size workingSize() const = 0;

    /// In ascending order of label.
    virtual const std::vector<Person>& people() const = 0;

    /// True once features() can be computed.
    virtual bool hasLearned() const = 0;

    /// Throws unless hasLearned().
    void checkLearned() const
    {
        if (!hasLearned())
            CV_Error(Error::StsBadArg,
                     "This model has learned nothing. Call train(), learn() or read() first");
    }

    /// The same settings, with nothing learned and nobody enrolled.
    virtual ModelPtr cleared() const = 0;

    /// The same settings, learned for good from a training set, with nobody enrolled.
    virtual ModelPtr learned(const Photos& photos, Progress progress) const = 0;

    /// This gallery and the photos, which are not empty. Learns from them if it has to.
    virtual ModelPtr enrolled(const Photos& photos, Progress progress) const = 0;

    /// This gallery without an enrolled person.
    virtual ModelPtr without(int label) const = 0;

    /// Writes people().size() finite, non-negative distances for each crop. Somebody must be enrolled.
    virtual void measure(const Mat* crops, int count, double* distances) const = 0;

    /// The same whichever comes first. Works in every state.
    virtual double compare(const Mat& first, const Mat& second) const = 0;

    /// One CV_32F row.
    virtual Mat features(const Mat& crop) const = 0;

    virtual Record toRecord() const = 0;

    /// The model of this algorithm that a record holds. Trusts nothing in it.
    virtual ModelPtr fromRecord(const Record& record) const = 0;
};

} // namespace cv::xface

#endif
