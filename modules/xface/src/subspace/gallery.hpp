// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACE_GALLERY_HPP
#define OPENCV_XFACE_SUBSPACE_GALLERY_HPP

#include "../people.hpp"
#include "../storage/record.hpp"

namespace cv::xface {

/// Samples, grouped by person in ascending order of label. Copies share them, and none changes them.
class Gallery
{
public:
    Gallery() = default;

    const std::vector<Person>& people() const { return people_; }
    int peopleCount() const { return static_cast<int>(people_.size()); }

    /// One CV_8S row for each photo.
    const Mat& samples() const { return samples_; }

    /// The rows of samples() that show the person at this place in people().
    Range rowsOf(int person) const
    {
        return {firstRows_[person], firstRows_[person] + people_[person].photos};
    }

    /// One CV_32F row for each person: the mean of their samples.
    Mat means() const;

    /// One CV_32F row for each photo: its sample, less its person's row of means().
    Mat deviations(const Mat& means) const;

    Gallery with(const Mat& samples, const std::vector<int>& labels) const;
    Gallery without(int label) const;

    /// The people at these places in people(), with their samples shared.
    Gallery only(Range places) const;

    /// At most this many photos of at most half as many people, shared out as evenly as they allow.
    Gallery thinned(int photos) const;

    void write(Record& record) const;
    static Gallery read(const Record& record, int sampleLength);

private:
    struct Entry
    {
        int label;
        const schar* sample;
    };

    /// Copies the samples. Those of one person keep their order.
    Gallery(std::vector<Entry> entries, int sampleLength);

    std::vector<Entry> entries() const;
    void addPerson(Person person);

    std::vector<Person> people_;
    std::vector<int> firstRows_;
    Mat samples_;
};

} // namespace cv::xface

#endif
