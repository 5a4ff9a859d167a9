// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "subspace_model.hpp"

#include "../check_range.hpp"
#include "../parallel.hpp"

#include <utility>

namespace cv::xface {
namespace {

constexpr int kMinSide = 8;
constexpr int kMaxSide = 256;
constexpr int kMaxCount = kMaxLearningPhotos;

/// The share of training that goes into reading the photos.
constexpr double kEncodingShare = 0.7;

std::shared_ptr<const SubspaceModel::Design> makeDesign(const Method& method, const Settings& settings)
{
    checkRange("workingSize.width", settings.workingSize.width, kMinSide, kMaxSide);
    checkRange("workingSize.height", settings.workingSize.height, kMinSide, kMaxSide);
    const Size needed = EdgeMaps::workingSize();
    if (settings.edgeMaps && settings.workingSize != needed)
        CV_Error(Error::StsBadArg, format("workingSize is %dx%d, but must be %dx%d while edgeMaps is set",
                                          settings.workingSize.width, settings.workingSize.height,
                                          needed.width, needed.height));
    checkRange(method.countName, settings.count, method.lowestCount, kMaxCount);
    return std::make_shared<SubspaceModel::Design>(SubspaceModel::Design{
        method, settings, Encoder(settings.workingSize, settings.edgeMaps, method.lines)});
}

} // namespace

ModelPtr SubspaceModel::create(const Method& method, const Settings& settings)
{
    return std::make_shared<SubspaceModel>(makeDesign(method, settings), Gallery(), Subspace(), false);
}

std::shared_ptr<const SubspaceModel> SubspaceModel::from(const ModelPtr& model)
{
    return std::static_pointer_cast<const SubspaceModel>(model);
}

SubspaceModel::SubspaceModel(std::shared_ptr<const Design> design, Gallery gallery, Subspace subspace,
                             bool fixed, const Record* saved)
    : design_(std::move(design)), gallery_(std::move(gallery)), subspace_(std::move(subspace)), fixed_(fixed)
{
    const Method& method = design_->method;
    scorer_ =
        (settings().edgeMaps ? method.scoreEdgeMaps : method.scoreGreyLevels)(gallery_, subspace_, saved);
}

const Subspace& SubspaceModel::subspace() const
{
    checkLearned();
    return subspace_;
}

ModelPtr SubspaceModel::cleared() const
{
    return std::make_shared<SubspaceModel>(design_, Gallery(), Subspace(), false);
}

ModelPtr SubspaceModel::learned(const Photos& photos, Progress progress) const
{
    const Gallery training = Gallery().with(encode(photos, progress.part(kEncodingShare)), photos.labels);
    return std::make_shared<SubspaceModel>(design_, Gallery(),
                                           learnFrom(training, progress.part(1 - kEncodingShare)), true);
}

ModelPtr SubspaceModel::enrolled(const Photos& photos, Progress progress) const
{
    Gallery gallery = gallery_.with(encode(photos, progress.part(kEncodingShare)), photos.labels);
    return withGallery(std::move(gallery), progress.part(1 - kEncodingShare));
}

ModelPtr SubspaceModel::without(int label) const
{
    return withGallery(gallery_.without(label), {});
}

ModelPtr SubspaceModel::withGallery(Gallery gallery, Progress progress) const
{
    if (!fixed_ && gallery.people().empty())
        return cleared();
    Subspace next = fixed_ ? subspace_ : learnFrom(gallery, progress);
    if (fixed_)
        progress.advance();
    return std::make_shared<SubspaceModel>(design_, std::move(gallery), std::move(next), fixed_);
}

Mat SubspaceModel::encode(const Photos& photos, Progress progress) const
{
    Mat samples(photos.size(), encoder().sampleLength(), CV_8S);
    forEachIndex(
        photos.size(), [&](int photo) { encoder().encode(photos.crop(photo)).copyTo(samples.row(photo)); },
        progress);
    return samples;
}

Subspace SubspaceModel::learnFrom(const Gallery& photos, Progress progress) const
{
    return design_->method.learn(photos.thinned(kMaxLearningPhotos), settings(), encoder().lineLength(),
                                 progress);
}

void SubspaceModel::measure(const Mat* crops, int count, double* distances) const
{
    Mat samples(count, encoder().sampleLength(), CV_8S);
    for (int probe = 0; probe < count; ++probe)
        encoder().encode(crops[probe]).copyTo(samples.row(probe));
    scorer_->measure(samples, distances);
}

double SubspaceModel::compare(const Mat& first, const Mat& second) const
{
    return scorer_->compare(encoder().encode(first), encoder().encode(second));
}

Mat SubspaceModel::features(const Mat& crop) const
{
    return subspace().features(encoder().encode(crop));
}

Record SubspaceModel::toRecord() const
{
    Record record;
    record.putInt("width", workingSize().width);
    record.putInt("height", workingSize().height);
    record.putInt("edge_maps", static_cast<int>(settings().edgeMaps));
    record.putInt(design_->method.countName, settings().count);
    record.putInt("fixed", static_cast<int>(fixed_));
    gallery_.write(record);
    subspace_.write(record);
    scorer_->write(record);
    return record;
}

ModelPtr SubspaceModel::fromRecord(const Record& record) const
{
    const Method& method = design_->method;
    const Size size(record.getInt("width", kMinSide, kMaxSide), record.getInt("height", kMinSide, kMaxSide));
    const bool edgeMaps = record.getInt("edge_maps", 0, 1) == 1;
    if (edgeMaps && size != EdgeMaps::workingSize())
        refuseField("edge_maps", "does not fit the working size");
    auto design =
        makeDesign(method, {size, edgeMaps, record.getInt(method.countName, method.lowestCount, kMaxCount)});
    const int sampleLength = design->encoder.sampleLength();
    Gallery gallery = Gallery::read(record, sampleLength);
    Subspace subspace = Subspace::read(record, sampleLength, design->encoder.lineLength());
    const bool fixed = record.getInt("fixed", 0, 1) == 1;
    if (subspace.empty() == (fixed || !gallery.people().empty()))
        refuseField("mean", "does not fit the state of the model");
    return std::make_shared<SubspaceModel>(std::move(design), std::move(gallery), std::move(subspace), fixed,
                                           &record);
}

} // namespace cv::xface
