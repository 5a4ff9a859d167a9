// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACES_HPP
#define OPENCV_XFACE_SUBSPACES_HPP

#include "opencv2/xface/gallery_recognizer.hpp"

namespace cv {
namespace face {

//! @addtogroup xface
//! @{

/** @brief The settings of DCI. They start as the best that we know, and are checked by create(). */
struct CV_EXPORTS_W_SIMPLE DCIParams
{
    CV_WRAP DCIParams();

    /** @brief Returns the method of @cite NhatDCI : grey levels and Euclidean distances. */
    CV_WRAP static DCIParams paper(Size workingSize = Size(42, 48));

    CV_PROP_RW Size workingSize; //!< Every face is resized to this. Edge maps need 48x60
    CV_PROP_RW bool edgeMaps;    //!< Work on edge maps and the scale of 50, and not as the paper does
    CV_PROP_RW int rank;         //!< The within-class directions to take out, or -1 to let the gallery choose
};

/** @brief Discriminative Common Images @cite NhatDCI : matches what the photos of a person share.

The model keeps a small image of each photo, and learns again from them on update() and remove().
*/
class CV_EXPORTS_W DCI : public GalleryRecognizer
{
public:
    CV_WRAP static Ptr<DCI> create(const DCIParams& params = DCIParams());

    /** @brief Returns the settings given to create(), or those of the model that was read. */
    CV_WRAP DCIParams getParams() const;

    /** @brief Returns how many directions of the within-class scatter are taken out of each face. */
    CV_WRAP int getRank() const;

    /** @brief Returns the CV_32F common image of each person, in the order of getPeople().

    With DCIParams::paper() it has the working size. Otherwise it is ten edge maps of 8x20, each below the last.
    */
    CV_WRAP void getCommonImages(OutputArrayOfArrays images) const;

    /** @brief Returns the CV_32F matrix that takes the columns of an image to those of its features. */
    CV_WRAP Mat getProjection() const;

private:
    explicit DCI(const DCIParams& params);
};

/** @brief The settings of DCV, DirectLDA, L1PCA and L12DPCA. They are checked by create(). */
struct CV_EXPORTS_W_SIMPLE SubspaceParams
{
    CV_WRAP SubspaceParams();

    /** @brief Returns the methods as published, on grey levels. */
    CV_WRAP static SubspaceParams paper(Size workingSize = Size(42, 48));

    CV_PROP_RW Size workingSize; //!< Every face is resized to this. Edge maps need 48x60
    CV_PROP_RW bool edgeMaps;    //!< Work on maps of a face's edges, and not on its grey levels
    CV_PROP_RW int components;   //!< The most directions to keep, or 0 for the method's own number
};

/** @brief A linear projection and the nearest photo: the base of the four subspace baselines.

On grey levels, L1PCA and L12DPCA classify with a linear SVM instead, as published. Distances are in the units
of the features until calibrate() is called. The model keeps a small image of each photo, and learns again from
up to 1,000 of them on update() and remove(), unless it was given a training set by learn().
*/
class CV_EXPORTS_W SubspaceRecognizer : public GalleryRecognizer
{
public:
    /** @brief Returns the settings given to create(), or those of the model that was read. */
    CV_WRAP SubspaceParams getParams() const;

    /** @brief Returns the directions that were learned, as the rows of a CV_32F matrix. */
    CV_WRAP Mat getProjection() const;

protected:
    using GalleryRecognizer::GalleryRecognizer;
};

/** @brief Discriminative Common Vectors, a baseline of @cite NhatDCI : LDA in the within-class null space. */
class CV_EXPORTS_W DCV : public SubspaceRecognizer
{
public:
    CV_WRAP static Ptr<DCV> create(const SubspaceParams& params = SubspaceParams());

private:
    explicit DCV(const SubspaceParams& params);
};

/** @brief Direct LDA, a baseline of @cite NhatDCI : LDA in the span of the people's mean faces. */
class CV_EXPORTS_W DirectLDA : public SubspaceRecognizer
{
public:
    CV_WRAP static Ptr<DirectLDA> create(const SubspaceParams& params = SubspaceParams());

private:
    explicit DirectLDA(const SubspaceParams& params);
};

/** @brief L1-PCA of whole faces, a baseline of @cite Li2019L12D2PCANet . */
class CV_EXPORTS_W L1PCA : public SubspaceRecognizer
{
public:
    CV_WRAP static Ptr<L1PCA> create(const SubspaceParams& params = SubspaceParams());

private:
    explicit L1PCA(const SubspaceParams& params);
};

/** @brief L1-2DPCA of the rows of faces, a baseline of @cite Li2019L12D2PCANet . */
class CV_EXPORTS_W L12DPCA : public SubspaceRecognizer
{
public:
    CV_WRAP static Ptr<L12DPCA> create(const SubspaceParams& params = SubspaceParams());

private:
    explicit L12DPCA(const SubspaceParams& params);
};

//! @}

} // namespace face
} // namespace cv

#endif
