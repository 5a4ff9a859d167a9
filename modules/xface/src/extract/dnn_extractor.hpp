// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_DNN_EXTRACTOR_HPP
#define OPENCV_XFACE_EXTRACT_DNN_EXTRACTOR_HPP

#include "extractor.hpp"
#include "feature_space.hpp"

#include <opencv2/opencv_modules.hpp>

#ifdef HAVE_OPENCV_DNN
#include <opencv2/dnn.hpp>

#include <mutex>

namespace cv::xface {

/// The features of an ONNX face network that takes what cv::FaceRecognizerSF gives it.
class DnnExtractor final : public Extractor
{
public:
    /// Throws, with the cause, unless the file holds such a network and has the checksum, if one is given.
    explicit DnnExtractor(const std::string& file, const std::string& checksum = {});

    /// The absolute path of the network.
    const std::string& file() const { return file_; }
    const std::string& checksum() const { return checksum_; }
    const FeatureSpace& space() const { return space_; }

    /// Throws if most pairs of the samples, which show different things, are all but the same.
    void checkSamplesDiffer(const Mat& samples) const;

    CropFormat cropFormat() const override { return {Size(112, 112), true}; }
    int sampleLength() const override { return space_.sampleLength(); }
    int sampleDepth() const override { return CV_8U; }
    void extract(const Mat& crop, Mat sample) const override;
    void decode(const Mat& sample, Mat& features) const override { space_.decode(sample.ptr(), features); }
    Mat features(const Mat& crop) const override;

private:
    [[noreturn]] void refuse(const std::string& problem) const;
    void readFile();
    Mat forward(const Mat& crop) const;

    std::string file_;
    std::vector<uchar> bytes_;
    std::string checksum_;
    FeatureSpace space_{1, 1, FeatureSpace::Coding::Signed};

    /// A cv::dnn::Net serves one thread at a time, so there are as many as have ever run at once.
    mutable std::vector<dnn::Net> idleNets_;
    mutable std::mutex idleMutex_;
};

} // namespace cv::xface

#endif

#endif
