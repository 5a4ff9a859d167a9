// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "stacked_samples.hpp"

#include "learn/vectors.hpp"

namespace cv::xface {

StackedSamples::StackedSamples(const Gallery& gallery)
{
    for (const Person& person : gallery.people())
    {
        people.emplace_back(samples.rows, samples.rows + person.samples.rows);
        samples.push_back(person.samples);
    }
}

Mat StackedSamples::deviations(const Mat& means) const
{
    Mat result(samples.size(), CV_32F);
    for (int person = 0; person < means.rows; ++person)
        minusRow(samples.rowRange(people[person]), means.row(person)).copyTo(result.rowRange(people[person]));
    return result;
}

Mat meansOf(const Gallery& gallery)
{
    Mat means;
    for (const Person& person : gallery.people())
        means.push_back(meanRow(person.samples));
    return means;
}

} // namespace cv::xface
