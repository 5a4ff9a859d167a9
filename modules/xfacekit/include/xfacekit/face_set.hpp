// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_FACE_SET_HPP
#define XFACEKIT_FACE_SET_HPP

#include <opencv2/core/mat.hpp>

#include <string>
#include <vector>

namespace xfacekit {

/// Cropped faces and whom they show. `images` and `labels` go straight into FaceRecognizer::train().
struct FaceSet
{
    std::vector<cv::Mat> images;
    std::vector<int> labels;        ///< By image: an index into `names`
    std::vector<std::string> names; ///< By label
    std::vector<std::string> files; ///< By image: where it came from

    int size() const { return static_cast<int>(images.size()); }
    bool empty() const { return images.empty(); }

    void add(const cv::Mat& image, int label, const std::string& file);

    /// Returns the indices of each label's images, in ascending order. A label may have none.
    std::vector<std::vector<int>> indicesByLabel() const;

    /// Counts the people who have an image.
    int peopleCount() const;

    /// Returns these images, in this order. Like every subset, it shares pixels and keeps labels and names.
    FaceSet subset(const std::vector<int>& indices) const;

    /// Returns the images whose label is in [begin, end).
    FaceSet people(int begin, int end) const;

    /// Returns each person's images from their `begin`-th up to, but not including, their `end`-th.
    FaceSet photos(int begin, int end) const;

    /// Returns the set with every image at this size. Empty ones stay empty.
    FaceSet resized(cv::Size imageSize) const;
};

} // namespace xfacekit

#endif
