// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "network_design.hpp"

#include "built_in_priors.hpp"
#include "extract/pcanet/network_extractor.hpp"
#include "score/linear/linear_scorer.hpp"

namespace cv::xface {

NetworkDesign::NetworkDesign(const NetworkSettings& settings) : settings_(settings)
{
    checkSettings(settings);
    const auto extractor = std::make_shared<NetworkExtractor>(settings);
    const auto classifier = static_cast<face::NetworkClassifier>(params().classifier);
    untrained_ = {extractor,
                  std::make_shared<LinearScorer>(LinearSettings{
                      extractor->space(), classifier, params().learnMetric, {}, extractor->centreWeights()})};
}

const Record* NetworkDesign::builtIn() const
{
    face::NetworkParams defaults;
    defaults.classifier = params().classifier;
    defaults.virtualPhotos = params().virtualPhotos;
    return areEqual(params(), defaults) ? &builtInPrior(settings_.norm, settings_.separable) : nullptr;
}

const char* NetworkDesign::ruleName(bool learnedByUser) const
{
    face::NetworkParams fitted;
    fitted.seed = params().seed;
    if (areEqual(params(), fitted) && (learnedByUser || params().seed != 0))
        return "learned";
    if (areEqual(params(), fitted))
        return settings_.separable ? "separable" : "whole_patches";
    fitted.softCodes = fitted.virtualPhotos = false;
    return areEqual(params(), fitted) ? "hard_codes" : nullptr;
}

DesignPtr NetworkDesign::read(const Record& record) const
{
    return std::make_shared<NetworkDesign>(
        NetworkSettings{settings_.norm, settings_.separable, getParams(record)});
}

} // namespace cv::xface
