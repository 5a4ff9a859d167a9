// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_EXTRACT_FEATURE_SPACE_HPP
#define OPENCV_XFACE_EXTRACT_FEATURE_SPACE_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// How a sample of bytes holds a feature vector, which is a row of equal blocks padded to whole vectors.
///
/// Values are what the integer kernels multiply: the features plus zero(), from 0 to 127.
class FeatureSpace
{
public:
    enum class Coding
    {
        Counts, ///< A byte for each feature, from 0 to 127
        Signed, ///< A byte for each feature, plus 64
        /// Four bits for each level of a histogram. The features are the levels less most of the mean of all
        /// blocks, which tells more about a photo's sharpness and noise than about its face.
        CentredLevels
    };

    /// Throws if the vector is too long.
    FeatureSpace(int blocks, int channels, Coding coding);

    int blocks() const { return blocks_; }
    int channels() const { return channels_; }
    int blockLength() const { return blockLength_; }
    int length() const { return blocks_ * blockLength_; }
    bool isCentred() const { return coding_ == Coding::CentredLevels; }
    int sampleLength() const { return isCentred() ? length() / 2 : length(); }
    int highestLevel() const { return isCentred() ? 15 : 127; }
    int zero() const { return coding_ == Coding::Counts ? 0 : 64; }

    /// Makes a sample of length() levels.
    void pack(const std::uint8_t* levels, std::uint8_t* sample) const;

    void toValues(const std::uint8_t* sample, std::uint8_t* values) const;

    /// The features as CV_32F, a row a block.
    void toFloats(const std::uint8_t* values, Mat& features) const;

    /// Rounds such features to values.
    void fromFloats(const Mat& features, std::uint8_t* values) const;

    /// A sample's features as CV_32F, a row a block.
    void decode(const std::uint8_t* sample, Mat& features) const;

private:
    void centre(std::uint8_t* values) const;

    int blocks_;
    int channels_;
    int blockLength_;
    Coding coding_;
};

} // namespace cv::xface

#endif
