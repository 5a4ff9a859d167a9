// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORK_STAGE_HPP
#define OPENCV_XFACE_NETWORK_STAGE_HPP

#include "kernels/kernels.hpp"
#include "learn/filter_bank.hpp"
#include "plane_layout.hpp"

#include <vector>

namespace cv::xface {

/// A filter bank in 16-bit fixed point, as taps on a source plane and the scratch planes that follow it.
///
/// Work along rows is done once into the scratch planes and shared, which leaves each filter with aligned taps
/// down the columns. Each filter has the largest gain at which it cannot overflow. Only signs are hashed, so
/// the gains change nothing else.
class Stage
{
public:
    /// A signed source ranges over +-kWhiteTone, and any other from 0.
    Stage(const FilterBank& filters, const PlaneLayout& layout, bool signedSource);

    int filters() const { return static_cast<int>(filters_.size()); }

    /// The source plane and its scratch planes.
    int planes() const { return 1 + static_cast<int>(passes_.size()); }

    /// Fills the scratch planes. Call it before filter() or hash().
    void prepare(const Kernels& kernels, std::int16_t* source) const;

    /// Writes the body of a plane.
    void filter(const Kernels& kernels, const std::int16_t* source, int index, std::int16_t* plane) const;

    /// Writes a code for each element of the body. Soft codes are two, which differ in the bits of responses within
    /// the margin of zero. The second goes to strictCodes, which is null for hard codes.
    void hash(const Kernels& kernels, const std::int16_t* source, int margin, std::uint8_t* codes,
              std::uint8_t* strictCodes) const;

private:
    /// A tap before rounding.
    struct Term
    {
        int offset;
        double weight;
    };

    /// A scratch plane holds the true result times its gain.
    struct Pass
    {
        std::vector<Tap> taps;
        int start;
        int length;
        int offset;
        double gain;
    };

    std::vector<Term> wholeTerms(const Mat& kernel);
    std::vector<Term> separableTerms(const FilterBank& filters, int index);
    std::vector<Term> columnTerms(const Pass& pass, const Mat& weights) const;
    Pass rowPass(const Mat& weights);
    Pass meanPass(int side);
    Pass addPass(const std::vector<Term>& terms, const Mat& kernel, int start, int length);
    double gainOf(const std::vector<Term>& terms, const Mat& kernel) const;
    static std::vector<Tap> toTaps(const std::vector<Term>& terms, double gain);

    PlaneLayout layout_;
    bool signedSource_;
    std::vector<Pass> passes_;
    std::vector<std::vector<Tap>> filters_;
};

} // namespace cv::xface

#endif
