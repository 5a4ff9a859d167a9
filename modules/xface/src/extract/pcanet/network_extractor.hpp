// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_PCANET_NETWORK_EXTRACTOR_HPP
#define OPENCV_XFACE_EXTRACT_PCANET_NETWORK_EXTRACTOR_HPP

#include "extract/extractor.hpp"
#include "network.hpp"
#include "virtual_photos.hpp"

#include <optional>

namespace cv::xface {

/// The extractor of the PCANet family. A model keeps no photos, so its filters stay as first learned.
class NetworkExtractor final : public Extractor
{
public:
    /// The settings must have been checked.
    explicit NetworkExtractor(const NetworkSettings& settings, std::optional<Network> network = {});

    const FeatureSpace& space() const { return space_; }

    Mat centreWeights() const { return blocks_.centreWeights(); }

    /// It must be ready.
    const Network& network() const { return *network_; }

    CropFormat cropFormat() const override { return {settings_.params.workingSize}; }
    int sampleLength() const override { return space_.sampleLength(); }
    int sampleDepth() const override { return CV_8U; }
    void extract(const Mat& crop, Mat sample) const override;
    void extractForGallery(const Mat& crop, const Mat& sample) const override;
    void decode(const Mat& sample, Mat& features) const override { space_.decode(sample.ptr(), features); }
    int regionColumns() const override { return blocks_.columns(); }
    Mat features(const Mat& crop) const override;
    bool isReady() const override { return network_.has_value(); }
    ExtractorPtr learned(const Photos& photos) const override;
    void write(Record& record) const override;
    ExtractorPtr read(const Record& record) const override;

private:
    NetworkSettings settings_;
    BlockHistograms blocks_;
    FeatureSpace space_;
    VirtualPhotos virtualPhotos_;
    std::optional<Network> network_;
};

} // namespace cv::xface

#endif
