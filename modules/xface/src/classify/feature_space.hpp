// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_FEATURE_SPACE_HPP
#define OPENCV_XFACE_CLASSIFY_FEATURE_SPACE_HPP

#include <opencv2/core.hpp>

namespace cv::xface {

/// The forms of a face's feature vector, which is a row of equal blocks padded to whole vectors.
///
/// Levels are the rounded histograms, and are packed for keeping. Values are what classifiers multiply: the
/// features plus zero(), from 0 to 127. Centred features have lost most of the mean of all blocks, which tells
/// more about a photo's sharpness and noise than about its face.
class FeatureSpace
{
public:
    /// Throws if the vector is too long.
    FeatureSpace(int blocks, int channels, bool centred);

    int blocks() const { return blocks_; }
    int blockLength() const { return blockLength_; }
    int length() const { return blocks_ * blockLength_; }
    int packedLength() const { return centred_ ? length() / 2 : length(); }
    bool isCentred() const { return centred_; }
    int highestLevel() const { return centred_ ? 15 : 127; }
    int zero() const { return centred_ ? 64 : 0; }

    void pack(const std::uint8_t* levels, std::uint8_t* packed) const;

    /// The two may be one array.
    void toValues(const std::uint8_t* levels, std::uint8_t* values) const;
    void unpackValues(const std::uint8_t* packed, std::uint8_t* values) const;

    /// The squared length of the features in one block of values.
    int blockEnergy(const std::uint8_t* values, int block) const;

    /// The features as CV_32F, a row a block.
    void toFloats(const std::uint8_t* values, Mat& features) const;

    /// The length of the features in the values, and at least 1.
    double lengthOf(const std::uint8_t* values) const;

    /// The features without their padding, as a CV_32F row of length 1.
    Mat toUnitVector(const std::uint8_t* levels) const;

private:
    int blocks_;
    int channels_;
    int blockLength_;
    bool centred_;
};

} // namespace cv::xface

#endif
