// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_GALLERY_GALLERY_HPP
#define OPENCV_XFACE_GALLERY_GALLERY_HPP

#include "storage/record.hpp"

#include <vector>

namespace cv::xface {

struct Person
{
    int label;
    Mat samples; ///< A row for each photo. Models share it, so it is never written again
};

/// Faces that are to be scored.
struct Probes
{
    Mat samples;           ///< A row for each face
    Mat_<float> sharpness; ///< Likewise. It is 0 for a blank face

    int size() const { return samples.rows; }
    bool isBlank(int index) const { return sharpness(index) == 0; }
    Probes rows(Range range) const { return {samples.rowRange(range), sharpness.rowRange(range)}; }
};

/// The index-th of `count` places that are spread evenly over `total`.
inline int spreadEvenly(int index, int count, int total)
{
    return static_cast<int>(int64{index} * total / count);
}

/// The samples of the enrolled people, and those of known strangers. Copies share the samples.
class Gallery
{
public:
    Gallery() = default;

    /// The people must be in ascending order of label.
    explicit Gallery(std::vector<Person> people, Probes background = {})
        : people_(std::move(people)), background_(std::move(background))
    {
    }

    const std::vector<Person>& people() const { return people_; }
    const Probes& background() const { return background_; }
    int size() const { return static_cast<int>(people_.size()); }
    bool empty() const { return people_.empty(); }
    int64 countPhotos() const;

    /// The place of a label in people(), or -1.
    int find(int label) const;

    /// Adds new people, and further photos of known ones.
    Gallery with(const Gallery& more) const;
    Gallery without(int label) const;

    /// At most this many photos of at most half as many people, shared out as evenly as they allow.
    Gallery thinned(int photos) const;

    void write(Record& record) const;
    static Gallery read(const Record& record, int sampleDepth, int sampleLength);

private:
    std::vector<Person> people_;
    Probes background_;
};

} // namespace cv::xface

#endif
