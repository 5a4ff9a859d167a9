// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_RECOGNIZERS_NETWORK_DESIGN_HPP
#define OPENCV_XFACE_RECOGNIZERS_NETWORK_DESIGN_HPP

#include "extract/pcanet/settings.hpp"
#include "pipeline/design.hpp"

namespace cv::xface {

/// The four networks: a NetworkExtractor and a LinearScorer.
class NetworkDesign final : public Design
{
public:
    /// Throws if the settings are not valid.
    explicit NetworkDesign(const NetworkSettings& settings);

    const face::NetworkParams& params() const { return settings_.params; }

    Stages untrained() const override { return untrained_; }
    const Record* builtIn() const override;
    const char* ruleName(bool learnedByUser) const override;
    void write(Record& record) const override { putParams(record, settings_.params); }
    DesignPtr read(const Record& record) const override;

private:
    NetworkSettings settings_;
    Stages untrained_;
};

} // namespace cv::xface

#endif
