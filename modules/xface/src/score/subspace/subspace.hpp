// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_SUBSPACE_HPP
#define OPENCV_XFACE_SUBSPACE_SUBSPACE_HPP

#include "storage/record.hpp"

namespace cv::xface {

/// Learning is cubic in the photos for some methods, so it sees at most this many of them.
constexpr int kMaxLearningPhotos = 1000;

/// What a method learns. The features of a sample are its lines, less the mean, with the variation taken out,
/// along each of the directions. All matrices are CV_32F.
class Subspace
{
public:
    /// Nothing learned.
    Subspace() = default;

    /// @param mean One row, as long as a sample.
    /// @param variation Orthogonal rows as long as a line, each of length 1 at most. May be empty.
    /// @param directions Rows as long as a line. Empty if the photos gave none: lines then stay as they are.
    Subspace(Mat mean, Mat variation, const Mat& directions);

    bool empty() const { return mean_.empty(); }
    int rank() const { return variation_.rows; }

    /// Takes the variation out of each line of each row.
    Mat commonParts(const Mat& rows) const;

    /// Projects each line of each row onto the directions.
    Mat coordinates(const Mat& rows) const;

    /// One row for each CV_8S or CV_32F sample.
    Mat features(const Mat& samples) const;

    /// The one matrix that takes the variation out of a column and projects it.
    Mat projection(int lineLength) const;

    void write(Record& record) const;
    static Subspace read(const Record& record, int sampleLength, int lineLength);

private:
    Mat mean_;
    Mat variation_;
    Mat variationColumns_;
    Mat directionColumns_;
};

/// The same values, as rows of another length.
inline Mat rowsOfLength(const Mat& values, int length)
{
    return values.reshape(1, static_cast<int>(values.total() / length));
}

} // namespace cv::xface

#endif
