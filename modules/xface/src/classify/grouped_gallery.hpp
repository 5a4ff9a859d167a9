// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_CLASSIFY_GROUPED_GALLERY_HPP
#define OPENCV_XFACE_CLASSIFY_GROUPED_GALLERY_HPP

#include "../people.hpp"
#include "group.hpp"

#include <memory>

namespace cv::xface {

/// A gallery of any size, as groups of bounded size. Training is therefore linear in the gallery, and a change
/// retrains only the groups that it touches. Copies share their groups.
class GroupedGallery
{
public:
    explicit GroupedGallery(const Classifier& classifier) : classifier_(classifier) {}

    const std::vector<Person>& people() const { return people_; }

    /// Enrols new people, and further photos of known ones.
    void add(const std::vector<Member>& members, Progress progress);
    void remove(int label);

    /// Writes a distance for each of people() for each row of feature values.
    void measure(const Mat& values, double* distances) const;

    void putGroups(Record& record) const;
    void getGroups(const Record& record);

private:
    using Members = std::vector<Member>;

    struct Placed
    {
        std::shared_ptr<const Group> group;
        std::vector<int> positions; // Of its members in people()
    };

    /// The index of the group that holds a label, or groups_.size().
    size_t groupOf(int label) const;

    /// Takes a group out of the gallery and returns its members.
    Members dissolve(size_t group);
    Members dissolveSmallest();

    /// Trains as few groups as hold these people, of about equal size.
    void regroup(Members members, Progress progress);
    void index();

    Classifier classifier_;
    std::vector<Placed> groups_;
    std::vector<Person> people_;
};

} // namespace cv::xface

#endif
