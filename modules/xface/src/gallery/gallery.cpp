// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "gallery.hpp"

#include "opencv2/xface/gallery_recognizer.hpp"

#include <algorithm>
#include <climits>

namespace cv::xface {
namespace {

bool hasLowerLabel(const Person& first, const Person& second)
{
    return first.label < second.label;
}

} // namespace

int64 Gallery::countPhotos() const
{
    int64 count = 0;
    for (const Person& person : people_)
        count += person.samples.rows;
    return count;
}

int Gallery::find(int label) const
{
    const auto found = std::partition_point(people_.begin(), people_.end(),
                                            [label](const Person& person) { return person.label < label; });
    return found == people_.end() || found->label != label ? -1 : static_cast<int>(found - people_.begin());
}

Gallery Gallery::with(const Gallery& more) const
{
    std::vector<Person> people = people_;
    for (const Person& person : more.people_)
    {
        if (const int known = find(person.label); known >= 0)
            vconcat(people_[known].samples, person.samples, people[known].samples);
        else
            people.push_back(person);
    }
    std::inplace_merge(people.begin(), people.begin() + size(), people.end(), hasLowerLabel);
    return Gallery(std::move(people), background_);
}

Gallery Gallery::without(int label) const
{
    Gallery rest = *this;
    rest.people_.erase(rest.people_.begin() + find(label));
    return rest;
}

Gallery Gallery::thinned(int photos) const
{
    if (countPhotos() <= photos && size() <= photos / 2)
        return *this;
    const int count = std::min(size(), photos / 2);
    std::vector<Person> chosen(count);
    for (int index = 0; index < count; ++index)
        chosen[index] = people_[spreadEvenly(index, count, size())];
    // Those with the fewest photos come first, and leave the rest of their share to the others.
    std::stable_sort(chosen.begin(), chosen.end(),
                     [](const Person& a, const Person& b) { return a.samples.rows < b.samples.rows; });
    for (int index = 0; index < count; ++index)
    {
        const Mat all = std::exchange(chosen[index].samples, Mat());
        const int share = std::min(all.rows, photos / (count - index));
        for (int photo = 0; photo < share; ++photo)
            chosen[index].samples.push_back(all.row(spreadEvenly(photo, share, all.rows)));
        photos -= share;
    }
    std::sort(chosen.begin(), chosen.end(), hasLowerLabel);
    return Gallery(std::move(chosen));
}

void Gallery::write(Record& record) const
{
    std::vector<Record> people(people_.size());
    for (size_t i = 0; i < people.size(); ++i)
    {
        people[i].putInt("label", people_[i].label);
        people[i].putMat("samples", people_[i].samples);
    }
    record.putRecords("people", std::move(people));
    record.putMat("background", background_.samples);
    record.putMat("background_sharpness", background_.sharpness);
}

Gallery Gallery::read(const Record& record, int sampleDepth, int sampleLength)
{
    Gallery gallery;
    for (const Record& person : record.getRecords("people"))
    {
        const int label = person.getInt("label", INT_MIN, INT_MAX);
        if (label == -1 || (!gallery.empty() && label <= gallery.people_.back().label))
            refuseField("label", "is -1 or out of order");
        gallery.people_.push_back(
            {label, person.getMat("samples", sampleDepth, Record::kAnySize, sampleLength)});
        if (gallery.people_.back().samples.empty())
            refuseField("samples", "holds no photo");
    }
    if (gallery.countPhotos() > face::kMaxPhotos)
        refuseField("people", format("has more than the limit of %d photos", face::kMaxPhotos));
    const Mat strangers = record.getMat("background", sampleDepth, Record::kAnySize, sampleLength);
    gallery.background_ = {strangers, record.getMat("background_sharpness", CV_32F, strangers.rows, 1)};
    return gallery;
}

} // namespace cv::xface
