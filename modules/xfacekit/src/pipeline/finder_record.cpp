// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/finder_record.hpp"

namespace xfacekit {
namespace {

/// The metadata that tells how a model's crops were made. A change to a method's crops needs a new name.
constexpr const char* kMethodKey = "xfacekit.crops";
constexpr const char* kYunetKey = "xfacekit.yunet";
constexpr const char* kAsGiven = "as-given";
constexpr const char* kHaar = "haar-1";
constexpr const char* kYunet = "yunet-1";

bool takesNetworkCrops(const cv::face::GalleryRecognizer& recognizer)
{
    return recognizer.getAlgorithm() == "DnnRecognizer";
}

} // namespace

void recordFinder(cv::face::GalleryRecognizer& recognizer, const FinderOptions& options)
{
    if (options.networkCrops != takesNetworkCrops(recognizer))
        CV_Error(cv::Error::StsBadArg,
                 "the finder's networkCrops must be set for a DnnRecognizer, and for no other");
    recognizer.setMetadata(kMethodKey, options.cropped ? kAsGiven : options.yunet.empty() ? kHaar : kYunet);
    recognizer.setMetadata(kYunetKey, options.yunet);
}

FinderOptions recordedFinder(const cv::face::GalleryRecognizer& recognizer)
{
    const std::string method = recognizer.getMetadata(kMethodKey);
    FinderOptions options;
    options.cropped = method.empty() || method == kAsGiven;
    options.networkCrops = takesNetworkCrops(recognizer);
    if (options.cropped)
        return options;
    if (method != kHaar && method != kYunet)
        CV_Error(cv::Error::StsParseError,
                 "the model's faces were cropped by \"" + method + "\", which needs a newer xface");
    options.yunet = recognizer.getMetadata(kYunetKey);
    return options;
}

} // namespace xfacekit
