// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_NETWORKS_HPP
#define OPENCV_XFACE_NETWORKS_HPP

#include "opencv2/xface/gallery_recognizer.hpp"

namespace cv {
namespace face {

//! @addtogroup xface
//! @{

/** @brief How a network turns the features of its gallery into a distance for each person. */
enum NetworkClassifier
{
    CLASSIFIER_RIDGE = 0,  //!< Ridge regression on one-hot labels: the most accurate
    CLASSIFIER_SVM = 1,    //!< Linear cv::ml::SVM, one person against the rest, as in the paper
    CLASSIFIER_NEAREST = 2 //!< The most similar photo of each person
};

/** @brief The settings of a network. They start as the best that we know, and are checked by create().

The defaults start from built-in filters and a built-in prior of faces in general. Most other settings learn all
from the user's photos, and need GalleryRecognizer::calibrate() before the distance of 50 marks strangers.
*/
struct CV_EXPORTS_W_SIMPLE NetworkParams
{
    CV_WRAP NetworkParams();

    /** @brief Returns the method of @cite Li2019L12D2PCANet. The defaults are its Extended Yale B settings. */
    CV_WRAP static NetworkParams paper(Size workingSize = Size(42, 48), int blockSize = 3);

    CV_PROP_RW Size workingSize;  //!< Every face is resized to this
    CV_PROP_RW bool logarithm;    //!< Filter the logarithm of the grey levels, which evens out shadows
    CV_PROP_RW int filterSize;    //!< The side of a filter: odd
    CV_PROP_RW int firstFilters;  //!< Filters in the first stage, each giving one code map
    CV_PROP_RW int secondFilters; //!< Filters in the second stage, each giving one bit of a code
    //! Pad with zeros, pair the p-th column and row directions, and keep the patch mean. Otherwise borders are
    //! reflected, the strongest pairs are taken, and the mean is removed.
    CV_PROP_RW bool paperFilters;
    CV_PROP_RW Size blockSize;    //!< The size of a histogram block, in pixels
    CV_PROP_RW Size blockOverlap; //!< The pixels that neighbouring blocks share
    //! Pool each half of a face with the mirror image of the other. Without paperFilters, whole-patch filters are
    //! then symmetric or antisymmetric.
    CV_PROP_RW bool mirror;
    //! Use the counts as they are. Otherwise blocks are tapered, and the counts' square roots are centred.
    CV_PROP_RW bool plainCounts;
    CV_PROP_RW bool learnMetric;   //!< Favour the blocks and directions that tell the gallery's people apart
    CV_PROP_RW int classifier;     //!< One of cv::face::NetworkClassifier
    CV_PROP_RW int seed;           //!< Chooses the patches that the filters are learned from
    CV_PROP_RW bool softCodes;     //!< Count a response near zero half as positive and half as negative
    CV_PROP_RW bool virtualPhotos; //!< Enrol each photo as the mean of itself and two zoomed copies
};

/** @brief Two stages of learned filters, binary hashing and block histograms: the base of the four networks. */
class CV_EXPORTS_W NetworkRecognizer : public GalleryRecognizer
{
public:
    /** @brief Returns the settings given to create(), or those of the model that was read. */
    CV_WRAP NetworkParams getParams() const;

    /** @brief Returns the filters of stage 1 or 2, as CV_32F kernels for cv::filter2D. */
    CV_WRAP void getFilters(int stage, OutputArrayOfArrays filters) const;

    /** @brief Returns the CV_32F maps that stage 1 or 2 makes of a face. */
    CV_WRAP void getStageMaps(InputArray src, int stage, OutputArrayOfArrays maps) const;

    /** @brief Returns a face's CV_8U hash codes: one map for each filter of the first stage. */
    CV_WRAP void getCodeMaps(InputArray src, OutputArrayOfArrays maps) const;

protected:
    using GalleryRecognizer::GalleryRecognizer;
};

/** @brief L1-2D²PCANet @cite Li2019L12D2PCANet : separable filters by L1-2DPCA. The one to start with. */
class CV_EXPORTS_W L12D2PCANet : public NetworkRecognizer
{
public:
    CV_WRAP static Ptr<L12D2PCANet> create(const NetworkParams& params = NetworkParams());

private:
    explicit L12D2PCANet(const NetworkParams& params);
};

/** @brief L1-PCANet @cite Li2019L12D2PCANet : whole-patch filters by L1-PCA. */
class CV_EXPORTS_W L1PCANet : public NetworkRecognizer
{
public:
    CV_WRAP static Ptr<L1PCANet> create(const NetworkParams& params = NetworkParams());

private:
    explicit L1PCANet(const NetworkParams& params);
};

/** @brief PCANet, a baseline of @cite Li2019L12D2PCANet : whole-patch filters by PCA. */
class CV_EXPORTS_W PCANet : public NetworkRecognizer
{
public:
    CV_WRAP static Ptr<PCANet> create(const NetworkParams& params = NetworkParams());

private:
    explicit PCANet(const NetworkParams& params);
};

/** @brief 2DPCANet, a baseline of @cite Li2019L12D2PCANet : separable filters by 2DPCA. */
class CV_EXPORTS_W TwoDPCANet : public NetworkRecognizer
{
public:
    CV_WRAP static Ptr<TwoDPCANet> create(const NetworkParams& params = NetworkParams());

private:
    explicit TwoDPCANet(const NetworkParams& params);
};

//! @}

} // namespace face
} // namespace cv

#endif
