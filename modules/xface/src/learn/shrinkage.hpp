// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_SHRINKAGE_HPP
#define OPENCV_XFACE_LEARN_SHRINKAGE_HPP

#include "storage/record.hpp"

namespace cv::xface {

/// The symmetric map x - D' (1 - k) D x, which shortens each orthonormal row of D to the share k of itself.
class Shrinkage
{
public:
    /// Changes nothing.
    Shrinkage() = default;

    /// Both are CV_32F: a row for each direction, and one row of shares.
    Shrinkage(Mat directions, Mat kept);

    /// Whitens the strongest directions of the scatter of CV_32F rows, by subspace iteration. Each comes down to
    /// the weakest one, when every direction's energy is first raised by `padding` times the mean energy.
    static Shrinkage whitening(const Mat& rows, int directions, double padding, int iterations);

    /// Directions are saved in bytes. This is what read() makes of them.
    Shrinkage rounded() const;
    void write(Record& record, const std::string& name) const;
    static Shrinkage read(const Record& record, const std::string& name, int length);

    int rank() const { return directions_.rows; }

    /// D x for each row x.
    Mat coordinates(const Mat& rows) const;

    /// Multiplies each column of coordinates by its share.
    void shrink(Mat& coordinates) const;

    /// Adds D' c to each row.
    void addAlong(const Mat& coordinates, const Mat& rows) const;

    /// Maps each row in place.
    void apply(const Mat& rows) const;

private:
    Mat directions_;
    Mat columns_;
    Mat kept_;
    Mat bytes_; ///< Only once it is rounded
};

} // namespace cv::xface

#endif
