// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_EXTRACTOR_HPP
#define OPENCV_XFACE_EXTRACT_EXTRACTOR_HPP

#include "input/photos.hpp"
#include "storage/record.hpp"

#include <memory>

namespace cv::xface {

class Extractor;
using ExtractorPtr = std::shared_ptr<const Extractor>;

/// The stage from a crop to its sample: the features, as the row of bytes that a gallery keeps. It never changes.
class Extractor : public std::enable_shared_from_this<Extractor>
{
public:
    virtual ~Extractor() = default;

    virtual CropFormat cropFormat() const = 0;
    virtual int sampleLength() const = 0;

    /// CV_8U or CV_8S.
    virtual int sampleDepth() const = 0;

    /// Fills a row with the sample of a probe.
    virtual void extract(const Mat& crop, Mat sample) const = 0;

    /// Fills a row with the sample of a photo that is being enrolled, which may take more time.
    virtual void extractForGallery(const Mat& crop, const Mat& sample) const { extract(crop, sample); }

    /// A sample's features as CV_32F, with a row for each region of the face.
    virtual void decode(const Mat& sample, Mat& features) const = 0;

    /// The regions are in reading order, with so many from the edge of the face to its middle.
    virtual int regionColumns() const { return 1; }

    /// The features as users get them: one CV_32F row.
    virtual Mat features(const Mat& crop) const = 0;

    // Only an extractor that learns from photos needs the rest.

    /// Whether it can extract yet.
    virtual bool isReady() const { return true; }
    virtual ExtractorPtr learned(const Photos& /*photos*/) const { return shared_from_this(); }
    virtual void write(Record& /*record*/) const {}

    /// An extractor with these settings, and with what the record says was learned.
    virtual ExtractorPtr read(const Record& /*record*/) const { return shared_from_this(); }

    Mat allocateSamples(int count) const { return Mat(count, sampleLength(), sampleDepth()); }
};

} // namespace cv::xface

#endif
