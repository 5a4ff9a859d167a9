// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_LEARN_FILTER_BANK_HPP
#define OPENCV_XFACE_LEARN_FILTER_BANK_HPP

#include "directions.hpp"

namespace cv::xface {

/// The square filters of one stage: whole patches, or the products of a column and a row.
class FilterBank
{
public:
    FilterBank() = default;

    /// Each CV_32F row holds one filter of this side.
    FilterBank(Mat kernels, int side) : kernels_(std::move(kernels)), side_(side) {}

    /// Filter i is transpose(vertical row i) * horizontal row i, less its mean if that is to be removed.
    FilterBank(Mat vertical, Mat horizontal, bool removesMean);

    int count() const { return kernels_.rows; }
    int side() const { return side_; }
    bool isSeparable() const { return !vertical_.empty(); }
    bool removesMean() const { return removesMean_; }
    const Mat& kernels() const { return kernels_; }
    const Mat& vertical() const { return vertical_; }
    const Mat& horizontal() const { return horizontal_; }

    /// Filter i as cv::filter2D takes it.
    Mat kernel(int i) const { return kernels_.row(i).reshape(1, side_); }

private:
    Mat kernels_;
    Mat vertical_;
    Mat horizontal_;
    int side_ = 0;
    bool removesMean_ = false;
};

enum class FilterForm
{
    WholePatch,     ///< Eq. 11 of Li, Wu and Kittler (2019)
    SymmetricPatch, ///< The strongest such filters that a mirror leaves as they are, or negates
    MatchingPairs,  ///< Eq. 18: the p-th column direction with the p-th row direction
    StrongestPairs  ///< The pairs of directions that respond most, without the patch mean
};

/// Learns filters from CV_32F rows that each hold a zero-mean patch of this side.
FilterBank learnFilters(const Mat& patches, int side, int count, FilterForm form, Norm norm);

} // namespace cv::xface

#endif
