// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "subspace_design.hpp"

#include "built_in_priors.hpp"
#include "common/check_range.hpp"

namespace cv::xface {
namespace {

constexpr int kMinSide = 8;
constexpr int kMaxSide = 256;

} // namespace

SubspaceDesign::SubspaceDesign(const SubspaceMethod& method, const SubspaceSettings& settings)
    : method_(method), settings_(settings)
{
    checkRange("workingSize.width", settings.workingSize.width, kMinSide, kMaxSide);
    checkRange("workingSize.height", settings.workingSize.height, kMinSide, kMaxSide);
    const Size needed = EdgeMaps::workingSize();
    if (settings.edgeMaps && settings.workingSize != needed)
        CV_Error(Error::StsBadArg, format("workingSize is %dx%d, but must be %dx%d while edgeMaps is set",
                                          settings.workingSize.width, settings.workingSize.height,
                                          needed.width, needed.height));
    checkRange(method.countName, settings.count, method.lowestCount, kMaxLearningPhotos);

    const auto extractor =
        std::make_shared<MapExtractor>(settings.workingSize, settings.edgeMaps, method.lines);
    const int lineLength = extractor->lineLength();
    const auto learn = [=](const Gallery& photos, Progress progress) {
        return method.learn(photos, settings, lineLength, progress);
    };
    const Shrinkage prior =
        ruleName(false) == nullptr
            ? Shrinkage()
            : Shrinkage::read(builtInPriorOfEdgeMaps(), "prior_face", extractor->sampleLength());
    untrained_ = {extractor, std::make_shared<SubspaceScorer>(SubspaceScorer::Method{
                                 extractor->sampleLength(), lineLength, learn,
                                 settings.edgeMaps ? method.onEdgeMaps : method.onGreyLevels, prior})};
}

const SubspaceSettings& SubspaceDesign::settingsOf(const Model& model)
{
    return static_cast<const SubspaceDesign&>(*model.design()).settings_;
}

const SubspaceScorer& SubspaceDesign::scorerOf(const Model& model)
{
    model.checkLearned();
    return static_cast<const SubspaceScorer&>(model.scorer());
}

const char* SubspaceDesign::ruleName(bool /*learnedByUser*/) const
{
    return settings_.edgeMaps ? method_.ruleOnEdgeMaps : nullptr;
}

void SubspaceDesign::write(Record& record) const
{
    record.putInt("width", settings_.workingSize.width);
    record.putInt("height", settings_.workingSize.height);
    record.putInt("edge_maps", static_cast<int>(settings_.edgeMaps));
    record.putInt(method_.countName, settings_.count);
}

DesignPtr SubspaceDesign::read(const Record& record) const
{
    const Size size(record.getInt("width", kMinSide, kMaxSide), record.getInt("height", kMinSide, kMaxSide));
    const bool edgeMaps = record.getInt("edge_maps", 0, 1) == 1;
    if (edgeMaps && size != EdgeMaps::workingSize())
        refuseField("edge_maps", "does not fit the working size");
    const int count = record.getInt(method_.countName, method_.lowestCount, kMaxLearningPhotos);
    return std::make_shared<SubspaceDesign>(method_, SubspaceSettings{size, edgeMaps, count});
}

DesignPtr designBaseline(const SubspaceMethod& method, const face::SubspaceParams& params)
{
    return std::make_shared<SubspaceDesign>(
        method, SubspaceSettings{params.workingSize, params.edgeMaps, params.components});
}

} // namespace cv::xface

namespace cv::face {

SubspaceParams::SubspaceParams() : workingSize(xface::EdgeMaps::workingSize()), edgeMaps(true), components(0)
{
}

SubspaceParams SubspaceParams::paper(Size workingSize)
{
    SubspaceParams params;
    params.workingSize = workingSize;
    params.edgeMaps = false;
    return params;
}

SubspaceParams SubspaceRecognizer::getParams() const
{
    const xface::SubspaceSettings settings = xface::SubspaceDesign::settingsOf(*model());
    SubspaceParams params;
    params.workingSize = settings.workingSize;
    params.edgeMaps = settings.edgeMaps;
    params.components = settings.count;
    return params;
}

Mat SubspaceRecognizer::getProjection() const
{
    return xface::SubspaceDesign::scorerOf(*model()).projection();
}

} // namespace cv::face
