// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_SHRINKAGE_HPP
#define OPENCV_XFACE_LEARN_SHRINKAGE_HPP

#include "byte_matrix.hpp"
#include "storage/record.hpp"

namespace cv::xface {

/// The symmetric map x - D' (1 - k) D x, which shortens each orthonormal row of D to the share k of itself.
class Shrinkage
{
public:
    /// Changes nothing.
    Shrinkage() = default;

    /// Whitens the strongest directions of the scatter of CV_32F rows, by subspace iteration. Each comes down to
    /// the weakest one, when every direction's energy is first raised by `padding` times the mean energy.
    static Shrinkage whitening(const Mat& rows, int directions, double padding, int iterations);

    /// With directions in bytes, as they are saved. It then maps faster, to about four digits.
    Shrinkage rounded() const;
    void write(Record& record, const std::string& name) const;
    static Shrinkage read(const Record& record, const std::string& name, int length);

    int rank() const { return kept_.cols; }

    /// D x for each row x.
    Mat coordinates(const Mat& rows) const;

    /// Multiplies each column of coordinates by its share.
    void shrink(Mat& coordinates) const;

    /// Adds D' c to each row.
    void addAlong(const Mat& coordinates, const Mat& rows) const;

    /// Maps each row in place.
    void apply(const Mat& rows) const;

private:
    /// A row for each direction, in CV_32F of unit length or in CV_8S, and one CV_32F row of shares.
    Shrinkage(Mat directions, Mat kept);

    bool isRounded() const { return directions_.depth() == CV_8S; }

    Mat directions_;
    Mat kept_;
    Mat columns_; ///< Only until it is rounded, and the rest only from then on
    ByteMatrix byteDirections_;
    ByteMatrix byteColumns_;
    Mat_<float> inverseLengths_;
};

} // namespace cv::xface

#endif
