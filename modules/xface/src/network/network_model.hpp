// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_NETWORK_MODEL_HPP
#define OPENCV_XFACE_NETWORK_NETWORK_MODEL_HPP

#include "../classify/grouped_gallery.hpp"
#include "../model.hpp"
#include "network.hpp"

namespace cv::xface {

/// A network and the gallery of its features. It keeps no photos, so its filters stay as first learned.
class NetworkModel final : public Model
{
public:
    /// Checks the settings.
    explicit NetworkModel(const NetworkSettings& settings);

    const NetworkSettings& settings() const { return settings_; }

    /// Throws if nothing has been learned.
    const Network& network() const;

    Size workingSize() const override { return settings_.params.workingSize; }
    const std::vector<Person>& people() const override { return gallery_.people(); }
    bool hasLearned() const override { return network_ != nullptr; }
    ModelPtr cleared() const override;
    ModelPtr learned(const Photos& photos, Progress progress) const override;
    ModelPtr enrolled(const Photos& photos, Progress progress) const override;
    ModelPtr without(int label) const override;
    void measure(const Mat* crops, int count, double* distances) const override;
    double compare(const Mat& first, const Mat& second) const override;
    Mat features(const Mat& crop) const override;
    Record toRecord() const override;
    ModelPtr fromRecord(const Record& record) const override;

private:
    std::shared_ptr<const Network> learnNetwork(const Photos& photos) const;

    NetworkSettings settings_;
    std::shared_ptr<const Network> network_;
    GroupedGallery gallery_;
};

} // namespace cv::xface

#endif
