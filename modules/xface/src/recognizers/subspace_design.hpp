// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_RECOGNIZERS_SUBSPACE_DESIGN_HPP
#define OPENCV_XFACE_RECOGNIZERS_SUBSPACE_DESIGN_HPP

#include "extract/map_extractor.hpp"
#include "opencv2/xface/subspaces.hpp"
#include "pipeline/model.hpp"
#include "score/subspace/subspace_scorer.hpp"

namespace cv::xface {

/// The part of the public parameters that all subspace methods share.
struct SubspaceSettings
{
    Size workingSize;
    bool edgeMaps;
    int count; ///< DCI's rank, or the components of another method

    /// The components that are asked for, or the method's own number.
    int componentsOr(int own) const { return count == 0 ? own : count; }
};

/// All that one subspace recognizer does differently from the others.
struct SubspaceMethod
{
    Lines lines;

    /// Takes from 1 to kMaxLearningPhotos photos.
    Subspace (*learn)(const Gallery& photos, const SubspaceSettings& settings, int lineLength,
                      Progress progress);

    MakeClassifier onGreyLevels = classifyByNearestPhoto;
    MakeClassifier onEdgeMaps = classifyByNearestPhoto;
    const char* ruleOnEdgeMaps = nullptr;
    const char* countName = "components"; ///< The public name of SubspaceSettings::count
    int lowestCount = 0;
};

/// The five subspace recognizers: a MapExtractor and a SubspaceScorer.
class SubspaceDesign final : public Design
{
public:
    /// Throws if the settings are not valid.
    SubspaceDesign(const SubspaceMethod& method, const SubspaceSettings& settings);

    /// The settings and the stages of a model of this design. Its scorer must have learned.
    static const SubspaceSettings& settingsOf(const Model& model);
    static const SubspaceScorer& scorerOf(const Model& model);

    Stages untrained() const override { return untrained_; }
    const char* ruleName(bool learnedByUser) const override;
    void write(Record& record) const override;
    DesignPtr read(const Record& record) const override;

private:
    SubspaceMethod method_;
    SubspaceSettings settings_;
    Stages untrained_;
};

/// The design of DCV, DirectLDA, L1PCA or L12DPCA.
DesignPtr designBaseline(const SubspaceMethod& method, const face::SubspaceParams& params);

} // namespace cv::xface

#endif
