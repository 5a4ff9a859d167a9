// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_DISTANCE_SCALE_HPP
#define OPENCV_XFACE_CLASSIFY_DISTANCE_SCALE_HPP

#include <vector>

// Turns scores into distances that are 0 for an enrolled photo and 50 where the best score of one stranger in a
// hundred lies. doc/networks.md gives the reasoning and the measurements behind the constants.

namespace cv::xface {

/// For the cosine to the nearest of so many photos.
double distanceOfCosine(double cosine, double photos);

/// For an SVM, whose boundary is at 50.
double distanceOfDecision(double decision);

/// For the ridge scores of the people who were solved together.
class RidgeScale
{
public:
    struct Person
    {
        double photos; // What their photos are worth
        double length; // Of their weight vector
    };

    RidgeScale(const std::vector<Person>& people, bool hasMetric);

    /// Replaces the scores of one face. The gallery, which may hold other groups too, has so many people.
    void toDistances(double* scores, int galleryPeople) const;

private:
    /// How far the face's scores scatter, per unit of length, leaving out its best one.
    double spread(const double* scores) const;

    std::vector<double> lengths_;
    std::vector<double> usualLimits_;
    double meanLength_ = 0;
    double meanLimit_ = 0;
};

} // namespace cv::xface

#endif
