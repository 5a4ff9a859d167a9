// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "dnn_extractor.hpp"

#ifdef HAVE_OPENCV_DNN
#include "learn/vectors.hpp"
#include "storage/files.hpp"

#include <opencv2/imgproc.hpp>
#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace cv::xface {
namespace {

constexpr int kFewestFeatures = 32;
constexpr int kMostFeatures = 4096;
constexpr std::uintmax_t kLargestNetwork = std::uintmax_t{1} << 30;

/// Coloured clouds from coarse to fine, which any face network finds unlike each other.
Mat testPattern(int index, Size size)
{
    Mat noise(3 << index, 3 << index, CV_8UC3);
    RNG(index + 1).fill(noise, RNG::UNIFORM, 0, 256);
    resize(noise, noise, size, 0, 0, INTER_LINEAR_EXACT);
    return noise;
}

} // namespace

DnnExtractor::DnnExtractor(const std::string& file, const std::string& checksum) : file_(file)
{
    readFile();
    if (!checksum.empty() && checksum != checksum_)
        refuse("is not the file that the model was trained with: its checksum differs");

    constexpr int kPatterns = 5;
    Mat first;
    try
    {
        first = forward(testPattern(0, cropFormat().size));
    }
    catch (const Exception& error)
    {
        refuse("is no ONNX network for 112x112 colour faces that this OpenCV can run: " + error.err);
    }
    if (first.cols < kFewestFeatures || first.cols > kMostFeatures)
        refuse(format("is no face network: it gives %d numbers, and not one vector of %d to %d features",
                      first.cols, kFewestFeatures, kMostFeatures));
    space_ = FeatureSpace(1, first.cols, FeatureSpace::Coding::Signed);

    const Mat samples = allocateSamples(kPatterns);
    for (int i = 0; i < kPatterns; ++i)
        extract(testPattern(i, cropFormat().size), samples.row(i));
    checkSamplesDiffer(samples);
}

void DnnExtractor::refuse(const std::string& problem) const
{
    CV_Error(Error::StsBadArg, "The network '" + file_ + "' " + problem);
}

void DnnExtractor::readFile()
{
    const std::filesystem::path path = face::detail::pathOf(file_);
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        refuse("cannot be read: " + error.message());
    if (size == 0 || size > kLargestNetwork)
        refuse(size == 0 ? "is empty" : "is larger than the limit of 1 GiB");
    bytes_.resize(size);
    if (!std::ifstream(path, std::ios::binary)
             .read(reinterpret_cast<char*>(bytes_.data()), static_cast<std::streamsize>(size)))
        refuse("cannot be read");
    checksum_ = format("%08lx", crc32(0, bytes_.data(), static_cast<uInt>(size)));
    file_ = std::filesystem::absolute(path).u8string();
}

Mat DnnExtractor::forward(const Mat& crop) const
{
    std::unique_lock<std::mutex> lock(idleMutex_);
    if (idleNets_.empty())
        idleNets_.push_back(dnn::readNetFromONNX(bytes_));
    dnn::Net net = idleNets_.back();
    idleNets_.pop_back();
    lock.unlock();

    net.setInput(dnn::blobFromImage(crop, 1, Size(), Scalar(), true));
    std::vector<Mat> outputs;
    net.forward(outputs, net.getUnconnectedOutLayersNames());
    Mat_<float> values;
    for (const Mat& output : outputs)
        values.push_back(Mat_<float>(output.reshape(1, {static_cast<int>(output.total()), 1})));

    lock.lock();
    idleNets_.push_back(net);
    return values.t();
}

Mat DnnExtractor::features(const Mat& crop) const
{
    Mat values = forward(crop);
    if (!checkRange(values))
        refuse("gives features that are not finite");
    return values;
}

void DnnExtractor::extract(const Mat& crop, Mat sample) const
{
    const Mat values = features(crop);
    sample.setTo(space_.zero());
    // Only the direction counts, so the largest feature takes the whole range.
    values.convertTo(sample.colRange(0, values.cols), CV_8U,
                     (space_.zero() - 1) / std::max(norm(values, NORM_INF), 1e-20), space_.zero());
}

void DnnExtractor::checkSamplesDiffer(const Mat& samples) const
{
    constexpr float kAllButSame = 0.95F;
    std::vector<Mat> faces(samples.rows);
    std::vector<float> cosines;
    for (int i = 0; i < samples.rows; ++i)
    {
        decode(samples.row(i), faces[i]);
        scale(faces[i], inverseLength(faces[i]));
        for (int j = 0; j < i; ++j)
            cosines.push_back(
                1 - squaredDistance(faces[i].ptr<float>(), faces[j].ptr<float>(), faces[i].cols) / 2);
    }
    std::sort(cosines.begin(), cosines.end());
    if (const float typical = cosines[cosines.size() / 4]; typical > kAllButSame)
        refuse(
            format("gives features that do not tell people apart: different images have cosines of %.3f and "
                   "more. It must take RGB from 0 to 255",
                   typical));
}

} // namespace cv::xface

#endif
