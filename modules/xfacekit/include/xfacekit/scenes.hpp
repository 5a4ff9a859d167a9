// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_SCENES_HPP
#define XFACEKIT_SCENES_HPP

#include "xfacekit/public_sets.hpp"
#include "xfacekit/splits.hpp"

// Galleries as people really make them: few people, bursts of frames, mixed cameras, blur and masks.

namespace xfacekit {

/// The crops of one sitting: a photo, a burst or a clip. They are too alike to be both enrolled and tested.
using Take = std::vector<cv::Mat>;

struct Subject
{
    std::string name;
    std::vector<Take> takes; ///< None is empty
};
using Subjects = std::vector<Subject>;

/// Groups a set's faces by person and take. Missed faces are left out, and so is a person who then has none.
Subjects subjectsOf(DataFolder& data, PublicSet set);

/// Changes a copy of a crop.
using Alteration = std::function<cv::Mat(const cv::Mat& crop)>;

/// A Gaussian blur, whose deviation is in hundredths of the crop's width.
Alteration blurredBy(double sigma);

/// Paints a light patch from the nose to the chin.
cv::Mat withMask(const cv::Mat& crop);

/// Paints a dark band over the eyes.
cv::Mat withSunglasses(const cv::Mat& crop);

Subjects altered(Subjects subjects, const Alteration& alter);

struct GalleryShape
{
    int people = 1;
    int photosEach = 5;
    int others = 0; ///< How many people from another source are enrolled too, with five photos each
    int maxStrangers = 300;
};

/// Enrols random subjects, each from as few takes as will do. Their other takes are the probes, and the
/// remaining subjects are the strangers. The same arguments give the same split on every platform.
Split drawGallery(const Subjects& subjects, const Subjects& others, const GalleryShape& shape, int seed);

/// Draws the split for a seed, on any thread.
using DrawSplit = std::function<Split(int seed)>;

struct Scene
{
    std::string name; ///< Such as "scenes/door/1x5/among_lfw"
    PublicSet set;
    GalleryShape shape; ///< Its others come from PublicSet::kLfwWhole
    int draws = 0;      ///< How many galleries give steady figures

    /// Chooses or alters the subjects, and the others. It may be empty.
    std::function<void(Subjects& subjects, Subjects& others)> arrange = {};
};

/// Lists the scenes of the benchmark.
std::vector<Scene> benchmarkScenes();

/// Reads and arranges the scene's faces.
DrawSplit prepareScene(const Scene& scene, DataFolder& data);

} // namespace xfacekit

#endif
