// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_SUBSPACE_CLASSIFIERS_HPP
#define OPENCV_XFACE_SCORE_SUBSPACE_CLASSIFIERS_HPP

#include "gallery/gallery.hpp"
#include "subspace.hpp"

#include <memory>

namespace cv::xface {

/// A gallery of at least one person, made ready to be matched in a subspace. That may be empty for one photo.
class SubspaceClassifier
{
public:
    virtual ~SubspaceClassifier() = default;

    /// A row of scores for each of the samples.
    virtual Mat_<double> score(const Mat& samples) const = 0;

    /// As Scorer::weightLength().
    virtual double weightLength(int /*person*/) const { return 1; }

    virtual void write(Record& /*record*/) const {}
};

using ClassifierPtr = std::shared_ptr<const SubspaceClassifier>;

/// `saved` is the record that the classifier wrote, or null for a new one.
using MakeClassifier = ClassifierPtr (*)(const Gallery& gallery, const Subspace& subspace,
                                         const Record* saved);

/// By the Euclidean distance from a face's features to those of each person's nearest photo.
ClassifierPtr classifyByNearestPhoto(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// By the Euclidean distance from a face's features to those of each person's mean.
ClassifierPtr classifyByMean(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// By a linear SVM for each person against the rest. One person has no rest, and is matched by the nearest photo.
ClassifierPtr classifyBySvm(const Gallery& gallery, const Subspace& subspace, const Record* saved);

/// By the cosine between centred common images. One person has no centre, and is matched by the plain cosine.
ClassifierPtr classifyByAngle(const Gallery& gallery, const Subspace& subspace, const Record* saved);

} // namespace cv::xface

#endif
