// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "annotate.hpp"

#include "console.hpp"
#include "lettering.hpp"

#include <opencv2/imgproc.hpp>

namespace cli {
namespace {

const cv::Scalar kKnownColour(60, 140, 0);
const cv::Scalar kStrangerColour(40, 40, 200);

/// Puts the caption above the box, or as near as the image allows.
void drawCaption(cv::Mat& image, const std::string& text, const cv::Rect& box, const cv::Scalar& colour)
{
    const cv::Mat caption = letter(printable(text), std::clamp(box.width / 7, 12, 120), colour);
    const cv::Point corner(std::max(std::min(box.x, image.cols - caption.cols), 0),
                           std::max(box.y - caption.rows, 0));
    const cv::Rect place = cv::Rect(corner, caption.size()) & cv::Rect({}, image.size());
    caption(place - corner).copyTo(image(place));
}

} // namespace

void annotate(cv::Mat& image, const std::vector<xfacekit::Match>& faces)
{
    for (const xfacekit::Match& face : faces)
    {
        const cv::Scalar& colour = face.accepted ? kKnownColour : kStrangerColour;
        cv::rectangle(image, face.box, colour, std::max(face.box.width / 60, 2));
        drawCaption(image, face.accepted ? face.nearest : "unknown", face.box, colour);
    }
}

} // namespace cli
