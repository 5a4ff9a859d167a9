// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SCORE_LINEAR_GROUP_HPP
#define OPENCV_XFACE_SCORE_LINEAR_GROUP_HPP

#include "common/progress.hpp"
#include "templates.hpp"

namespace cv::xface {

/// People whose classifier was trained together.
class Group
{
public:
    /// Trains on people in ascending order of label.
    Group(const LinearSettings& settings, std::vector<Person> people, const Mat& negatives,
          Progress progress);

    /// Takes its people from the gallery that it was saved with.
    Group(const LinearSettings& settings, const Record& record, const Gallery& gallery);

    Record toRecord() const;

    const std::vector<Person>& people() const { return people_; }
    double weightLength(int person) const { return byPhoto_ ? 1 : templates_.length(person); }

    /// A CV_64F row for each probe that starts with the people's scores, in this thread's scratch memory.
    Mat score(const EncodedProbes& probes) const;

private:
    std::vector<Person> people_;
    bool byPhoto_; ///< Each photo has a template, and a person's score is that of their nearest
    Templates templates_;
};

} // namespace cv::xface

#endif
