// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PEOPLE_HPP
#define OPENCV_XFACE_PEOPLE_HPP

#include <opencv2/core.hpp>

#include <vector>

namespace cv::xface {

struct Person
{
    int label;
    int photos;
};

inline int64 countPhotos(const std::vector<Person>& people)
{
    int64 count = 0;
    for (const Person& person : people)
        count += person.photos;
    return count;
}

} // namespace cv::xface

#endif
