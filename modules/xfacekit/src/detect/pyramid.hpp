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

    /// Where a point of the view lies in the photo. Pixel (0, 0) spans from 0 to 1 in both.
    cv::Point2f toPhoto(cv::Point2f point) const;

    /// The pose in the photo of a square that is upright in the view.
    FacePose toPhoto(const cv::Rect2f& square) const;
};

/// The point at an offset from the face's centre, given in sides along the face's own axes.
cv::Point2f pointOn(const FacePose& face, cv::Point2f offset);

/// A grey photo and its halvings, from which any view is cut quickly and without aliasing.
class Pyramid
{
public:
    explicit Pyramid(const cv::Mat& grey);

    cv::Size size() const { return levels_.front().size(); }

    /// Beyond the photo, `border` either repeats its edge or, as BORDER_CONSTANT, shows its mean grey.
    cv::Mat render(const View& view, int border = cv::BORDER_REPLICATE) const;

private:
    std::vector<cv::Mat> levels_;
};

} // namespace xfacekit

#endif
