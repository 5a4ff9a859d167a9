// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACEKIT_PYRAMID_HPP
#define XFACEKIT_PYRAMID_HPP

#include "xfacekit/face_finder.hpp"

namespace xfacekit {

/// A turned and scaled window on a photo.
struct View
{
    cv::Point2f centre;
    float step = 1; ///< The photo's pixels for each of the view's
    float tilt = 0;
    cv::Size size;
    bool mirrored = false;

    /// A view in which the face stands upright in the middle, `facePixels` wide.
    static View of(const FacePose& face, float facePixels, cv::Size size);

    /// The smallest view that holds the region.
    static View around(const cv::Rect2f& region, float step, float tilt);

    /// Where a point of the view lies in the photo. Pixel (0, 0) spans from 0 to 1 in both.
    cv::Point2f toPhoto(cv::Point2f point) const;

    /// The pose in the photo of a square that is upright in the view.
    FacePose toPhoto(const cv::Rect2f& square) const;
};

/// The point at an offset from the face's centre, given in sides along the face's own axes.
cv::Point2f pointOn(const FacePose& face, cv::Point2f offset);

/// A part of a photo and its halvings, from which any view is cut quickly and without aliasing.
class Pyramid
{
public:
    explicit Pyramid(const cv::Mat& photo) : Pyramid(photo, {}, photo.size()) {}

    /// `part` lies at `origin` in the photo, in whose pixels views are given.
    Pyramid(const cv::Mat& part, cv::Point origin, cv::Size photoSize);

    cv::Size photoSize() const { return photoSize_; }

    /// Beyond the part, `border` either repeats its edge or, as BORDER_CONSTANT, shows its mean grey.
    cv::Mat render(const View& view, int border = cv::BORDER_REPLICATE) const;

    /// A region of the part at about `step` of its pixels for each. Quicker than render(), and less exact.
    cv::Mat resized(const cv::Rect& region, float step) const;

private:
    int levelFor(float step) const;

    std::vector<cv::Mat> levels_;
    cv::Point origin_;
    cv::Size photoSize_;
};

} // namespace xfacekit

#endif
