// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Discriminative Common Images (Nhat and Lee). With Q the leading eigenvectors of the within-class scatter of
// the image columns (Eq. 9), a person's common image is X - Q Q' X for their mean X (Eq. 10). The directions
// are the eigenvectors of the scatter of the common images' columns (Eq. 11).

#include "opencv2/xface/subspaces.hpp"

#include "learn/axes.hpp"
#include "learn/vectors.hpp"
#include "score/subspace/dci_variation.hpp"
#include "subspace_design.hpp"

namespace cv::xface {
namespace {

Subspace learnDci(const Gallery& photos, const SubspaceSettings& settings, int lineLength, Progress progress)
{
    const Mat means = meansOf(photos);
    const auto findVariation = settings.edgeMaps ? softVariation : hardVariation;
    const Mat mean = meanRow(means);
    const Mat variation = findVariation(StackedSamples(photos), means, lineLength, settings.count);
    progress.advance(0.6);

    const Mat common = Subspace(mean, variation, Mat()).features(means);
    const int most = settings.edgeMaps ? lineLength / 2 : lineLength;
    const Mat directions = principalAxes(rowsOfLength(common, lineLength), most).rows;
    progress.advance(0.4);
    return {mean, variation, directions};
}

constexpr SubspaceMethod kDci{Lines::Columns, learnDci, classifyByMean, classifyByAngle, "dci", "rank", -1};

} // namespace
} // namespace cv::xface

namespace cv::face {

using xface::SubspaceDesign;

DCIParams::DCIParams() : workingSize(xface::EdgeMaps::workingSize()), edgeMaps(true), rank(-1) {}

DCIParams DCIParams::paper(Size workingSize)
{
    DCIParams params;
    params.workingSize = workingSize;
    params.edgeMaps = false;
    return params;
}

DCI::DCI(const DCIParams& params)
    : GalleryRecognizer(
          "DCI", std::make_shared<SubspaceDesign>(
                     xface::kDci, xface::SubspaceSettings{params.workingSize, params.edgeMaps, params.rank}))
{
}

Ptr<DCI> DCI::create(const DCIParams& params)
{
    return Ptr<DCI>(new DCI(params));
}

DCIParams DCI::getParams() const
{
    const xface::SubspaceSettings settings = SubspaceDesign::settingsOf(*model());
    DCIParams params;
    params.workingSize = settings.workingSize;
    params.edgeMaps = settings.edgeMaps;
    params.rank = settings.count;
    return params;
}

int DCI::getRank() const
{
    return SubspaceDesign::scorerOf(*model()).subspace().rank();
}

void DCI::getCommonImages(OutputArrayOfArrays images) const
{
    const auto current = model();
    const xface::Subspace& subspace = SubspaceDesign::scorerOf(*current).subspace();
    const auto& extractor = static_cast<const xface::MapExtractor&>(current->extractor());
    const Mat means = meansOf(current->gallery());
    images.create(means.rows, 1, CV_32F);
    for (int person = 0; person < means.rows; ++person)
    {
        const Mat columns = subspace.commonParts(extractor.toLines(means.row(person)));
        images.create(columns.cols, columns.rows, CV_32F, person);
        transpose(columns, images.getMat(person));
    }
}

Mat DCI::getProjection() const
{
    return SubspaceDesign::scorerOf(*model()).projection();
}

} // namespace cv::face
