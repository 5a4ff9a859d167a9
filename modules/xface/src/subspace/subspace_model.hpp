// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_SUBSPACE_MODEL_HPP
#define OPENCV_XFACE_SUBSPACE_SUBSPACE_MODEL_HPP

#include "../model.hpp"
#include "method.hpp"

namespace cv::xface {

/// The model of all five subspace recognizers. Unless it was learned from a separate training set, it learns
/// again whenever its gallery changes, and so depends on that gallery alone.
class SubspaceModel : public Model
{
public:
    /// What stays the same from one state of a model to the next.
    struct Design
    {
        Method method;
        Settings settings;
        Encoder encoder;
    };

    /// An untrained model. Throws if the settings are not valid.
    static ModelPtr create(const Method& method, const Settings& settings);

    /// The model of a subspace recognizer, as its own type.
    static std::shared_ptr<const SubspaceModel> from(const ModelPtr& model);

    SubspaceModel(std::shared_ptr<const Design> design, Gallery gallery, Subspace subspace, bool fixed,
                  const Record* saved = nullptr);

    const Settings& settings() const { return design_->settings; }
    const Encoder& encoder() const { return design_->encoder; }
    const Gallery& gallery() const { return gallery_; }

    /// Throws if nothing has been learned.
    const Subspace& subspace() const;
    Mat projection() const { return subspace().projection(encoder().lineLength()); }

    Size workingSize() const override { return settings().workingSize; }
    const std::vector<Person>& people() const override { return gallery_.people(); }
    bool hasLearned() const override { return !subspace_.empty(); }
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
    Mat encode(const Photos& photos, Progress progress) const;
    Subspace learnFrom(const Gallery& photos, Progress progress) const;
    ModelPtr withGallery(Gallery gallery, Progress progress) const;

    std::shared_ptr<const Design> design_;
    Gallery gallery_;
    Subspace subspace_;
    bool fixed_; ///< The subspace comes from a separate training set
    ScorerPtr scorer_;
};

} // namespace cv::xface

#endif
