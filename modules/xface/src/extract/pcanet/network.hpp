// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_NETWORK_HPP
#define OPENCV_XFACE_NETWORK_NETWORK_HPP

#include "block_histograms.hpp"
#include "hasher.hpp"
#include "input/photos.hpp"
#include "settings.hpp"

#include <array>

namespace cv::xface {

/// The planes that a network with these checked parameters works in.
PlaneLayout layoutOf(const face::NetworkParams& params);

/// A network with its filters: the way from a working crop to its levels.
class Network
{
public:
    using Filters = std::array<FilterBank, 2>;

    /// The settings must have been checked.
    Network(const NetworkSettings& settings, Filters filters);

    static Network learn(const NetworkSettings& settings, const Photos& photos);
    static Network fromRecord(const NetworkSettings& settings, const Record& record);
    void putFilters(Record& record) const;

    const Filters& filters() const { return filters_; }
    const FeatureSpace& space() const { return histograms_.space(); }

    /// Writes space().length() levels.
    void describe(const Mat& crop, std::uint8_t* levels, const Kernels& table = kernels()) const;

    /// The maps after one or two stages, by cv::filter2D: what the fused kernels compute without storing it.
    std::vector<Mat> stageMaps(const Mat& crop, int stages) const;

    /// The hard codes of the whole crop, without mirroring.
    std::vector<Mat> codeMaps(const Mat& crop, const Kernels& table = kernels()) const;

private:
    face::NetworkParams params_;
    Filters filters_;
    Hasher hasher_;
    BlockHistograms histograms_;
};

} // namespace cv::xface

#endif
