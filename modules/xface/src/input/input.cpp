// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "input.hpp"

#include "opencv2/xface/gallery_recognizer.hpp"
#include "working_crop.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace cv::xface {
namespace {

[[noreturn]] void refuse(Error::Code code, ImageName name, const std::string& problem)
{
    const std::string index = name.index < 0 ? "" : format(" %d", name.index);
    CV_Error(code, name.noun + index + " " + problem);
}

void checkKind(const Mat& image, ImageName name)
{
    if (image.empty())
        refuse(Error::StsBadArg, name, "is empty. If it comes from a file, check that the file was read");
    if (image.dims > 2)
        refuse(Error::StsBadArg, name, format("has %d dimensions instead of 2", image.dims));
    if (image.channels() == 2 || image.channels() > 4)
        refuse(Error::StsUnsupportedFormat, name,
               format("has %d channels, but must be grey, BGR or BGRA", image.channels()));
}

void checkSides(const Mat& image, ImageName name)
{
    if (std::min(image.rows, image.cols) < face::kMinFaceSide ||
        std::max(image.rows, image.cols) > face::kMaxFaceSide)
        refuse(Error::StsBadArg, name,
               format("is %dx%d, but each side must be from %d to %d pixels", image.cols, image.rows,
                      face::kMinFaceSide, face::kMaxFaceSide));
}

/// Tells the image's scale from its brightest value: 0..1, 0..255 or, for integers, 0..65535.
Mat toEightBits(const Mat& image, ImageName name)
{
    const bool isReal = image.depth() == CV_32F || image.depth() == CV_64F || image.depth() == CV_16F;
    Mat values = image;
    if (image.depth() != CV_8U && image.depth() != CV_16U)
        image.convertTo(values, CV_32F);
    if (values.channels() == 4)
        cvtColor(values, values, COLOR_BGRA2BGR);
    if (values.depth() == CV_8U)
        return values;
    if (!checkRange(values))
        refuse(Error::StsBadArg, name, "holds NaN or infinity");

    double lowest = 0;
    double highest = 0;
    minMaxIdx(values.reshape(1), &lowest, &highest);
    const double white = isReal ? (highest < 2 ? 1 : 255) : (highest <= 255 ? 255 : 65535);
    // Cubic resizing and sharpening overshoot a little in floating point.
    const double slack = isReal ? white / 4 : 0;
    if (lowest < -slack || highest > white + slack)
        refuse(Error::StsOutOfRange, name,
               format("has values from %g to %g, but they must run from 0 to %s", lowest, highest,
                      isReal ? "1 or to 255" : "255 or to 65535"));

    Mat bytes;
    if (white == 65535)
        values.convertTo(bytes, CV_8U, 1.0 / 256, -127.5 / 256); // The high byte, as cv::imread takes it
    else
        values.convertTo(bytes, CV_8U, 255 / white);
    return bytes;
}

std::vector<int> toLabels(InputArray labels, size_t imageCount)
{
    const Mat values = labels.getMat();
    if (!values.empty() && values.type() != CV_32SC1)
        CV_Error(Error::StsUnsupportedFormat,
                 "Labels must be integers (CV_32SC1), but are " + typeToString(values.type()));
    if (values.total() != imageCount)
        CV_Error(Error::StsBadArg,
                 format("Each image needs one label, but there are %zu images and %zu labels", imageCount,
                        values.total()));
    if (values.dims > 2 || (values.rows > 1 && values.cols > 1))
        CV_Error(Error::StsBadArg, "Labels must be in one row or one column");

    std::vector<int> result(values.begin<int>(), values.end<int>());
    const auto unknown = std::find(result.begin(), result.end(), -1);
    if (unknown != result.end())
        refuse(Error::StsBadArg, {"Image", static_cast<int>(unknown - result.begin())},
               "has the label -1, which is predict()'s answer for an unknown face");
    return result;
}

} // namespace

Mat toCrop(const Mat& image, CropFormat cropFormat, ImageName name)
{
    checkKind(image, name);
    checkSides(image, name);
    const Mat bytes = image.depth() == CV_8U ? image : toEightBits(image, name);
    const int channels = cropFormat.colour ? 3 : 1;
    Mat converted = bytes.channels() == channels ? bytes : Mat();
    if (converted.empty())
        cvtColor(bytes, converted,
                 !cropFormat.colour      ? COLOR_BGR2GRAY
                 : bytes.channels() == 1 ? COLOR_GRAY2BGR
                                         : COLOR_BGRA2BGR);
    if (!cropFormat.colour)
        return makeWorkingCrop(converted, cropFormat.size);
    Mat crop;
    resize(converted, crop, cropFormat.size, 0, 0,
           bytes.cols > cropFormat.size.width ? INTER_AREA : INTER_LINEAR_EXACT);
    return crop;
}

Mat toCrop(InputArray image, CropFormat cropFormat, const char* noun)
{
    if (image.isMatVector() || image.isUMatVector())
        refuse(Error::StsBadArg, {noun}, "is a list of images instead of one image");
    return toCrop(image.getMat(), cropFormat, ImageName{noun});
}

std::vector<Mat> toImages(InputArrayOfArrays src)
{
    std::vector<Mat> images;
    if (src.isMatVector() || src.isUMatVector() || src.kind() == _InputArray::STD_ARRAY_MAT)
        src.getMatVector(images);
    else if (!src.empty())
        CV_Error(Error::StsBadArg, "The images must be given as a list, such as std::vector<cv::Mat>");
    return images;
}

Photos toPhotos(std::vector<Mat> images, InputArray labels, CropFormat cropFormat)
{
    if (images.empty())
        CV_Error(Error::StsUnsupportedFormat, "No images were given to learn from");
    Photos photos;
    photos.labels = toLabels(labels, images.size());
    photos.crop = [images = std::move(images), cropFormat](int index) {
        return toCrop(images[index], cropFormat, ImageName{"Image", index});
    };
    return photos;
}

} // namespace cv::xface

cv::Mat cv::face::convertToEightBits(InputArray image)
{
    const Mat pixels = image.getMat();
    xface::checkKind(pixels, {"The image"});
    return xface::toEightBits(pixels, {"The image"});
}
