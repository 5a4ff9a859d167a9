// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "baseline.hpp"

#include "subspace_model.hpp"

namespace cv::xface {

ModelPtr createBaseline(const face::SubspaceParams& params, Lines lines, decltype(Method::learn) learn,
                        MakeScorer scoreGreyLevels)
{
    return SubspaceModel::create({"components", 0, lines, learn, scoreGreyLevels},
                                 {params.workingSize, params.edgeMaps, params.components});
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
    const xface::Settings settings = xface::SubspaceModel::from(model())->settings();
    SubspaceParams params;
    params.workingSize = settings.workingSize;
    params.edgeMaps = settings.edgeMaps;
    params.components = settings.count;
    return params;
}

Mat SubspaceRecognizer::getProjection() const
{
    return xface::SubspaceModel::from(model())->projection();
}

} // namespace cv::face
