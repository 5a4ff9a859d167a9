// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "gallery.hpp"

#include "../learn/vectors.hpp"
#include "opencv2/xface/gallery_recognizer.hpp"

#include <algorithm>
#include <utility>

namespace cv::xface {
namespace {

/// The index-th of `count` places that are spread evenly over `total`.
int spread(int index, int count, int total)
{
    return static_cast<int>(int64{index} * total / count);
}

} // namespace

Gallery::Gallery(std::vector<Entry> entries, int sampleLength)
    : samples_(static_cast<int>(entries.size()), sampleLength, CV_8S)
{
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.label < b.label; });
    for (int row = 0; row < samples_.rows; ++row)
    {
        if (people_.empty() || people_.back().label != entries[row].label)
            addPerson({entries[row].label, 0});
        ++people_.back().photos;
        std::copy_n(entries[row].sample, sampleLength, samples_.ptr<schar>(row));
    }
}

void Gallery::addPerson(Person person)
{
    firstRows_.push_back(people_.empty() ? 0 : rowsOf(peopleCount() - 1).end);
    people_.push_back(person);
}

std::vector<Gallery::Entry> Gallery::entries() const
{
    std::vector<Entry> all;
    for (int person = 0; person < peopleCount(); ++person)
        for (int row = rowsOf(person).start; row < rowsOf(person).end; ++row)
            all.push_back({people_[person].label, samples_.ptr<schar>(row)});
    return all;
}

Mat Gallery::means() const
{
    Mat result(peopleCount(), samples_.cols, CV_32F);
    for (int person = 0; person < peopleCount(); ++person)
        meanRow(samples_.rowRange(rowsOf(person))).copyTo(result.row(person));
    return result;
}

Mat Gallery::deviations(const Mat& means) const
{
    Mat result(samples_.size(), CV_32F);
    for (int person = 0; person < peopleCount(); ++person)
        minusRow(samples_.rowRange(rowsOf(person)), means.row(person))
            .copyTo(result.rowRange(rowsOf(person)));
    return result;
}

Gallery Gallery::with(const Mat& samples, const std::vector<int>& labels) const
{
    std::vector<Entry> all = entries();
    for (int row = 0; row < samples.rows; ++row)
        all.push_back({labels[row], samples.ptr<schar>(row)});
    return {std::move(all), samples.cols};
}

Gallery Gallery::without(int label) const
{
    std::vector<Entry> all = entries();
    all.erase(
        std::remove_if(all.begin(), all.end(), [=](const Entry& entry) { return entry.label == label; }),
        all.end());
    return {std::move(all), samples_.cols};
}

Gallery Gallery::only(Range places) const
{
    Gallery part;
    for (int person = places.start; person < places.end; ++person)
        part.addPerson(people_[person]);
    part.samples_ = samples_.rowRange(rowsOf(places.start).start, rowsOf(places.end - 1).end);
    return part;
}

Gallery Gallery::thinned(int photos) const
{
    if (samples_.rows <= photos && peopleCount() <= photos / 2)
        return *this;
    const int count = std::min(peopleCount(), photos / 2);
    std::vector<int> chosen(count);
    for (int index = 0; index < count; ++index)
        chosen[index] = spread(index, count, peopleCount());
    // Those with the fewest photos come first, and leave the rest of their share to the others.
    std::stable_sort(chosen.begin(), chosen.end(),
                     [this](int a, int b) { return people_[a].photos < people_[b].photos; });

    std::vector<Entry> kept;
    for (int index = 0; index < count; ++index)
    {
        const Range rows = rowsOf(chosen[index]);
        const int share = std::min(rows.size(), (photos - static_cast<int>(kept.size())) / (count - index));
        for (int photo = 0; photo < share; ++photo)
            kept.push_back({people_[chosen[index]].label,
                            samples_.ptr<schar>(rows.start + spread(photo, share, rows.size()))});
    }
    return {std::move(kept), samples_.cols};
}

void Gallery::write(Record& record) const
{
    Mat_<int> table(peopleCount(), 2);
    for (int person = 0; person < peopleCount(); ++person)
    {
        table(person, 0) = people_[person].label;
        table(person, 1) = people_[person].photos;
    }
    record.putMat("people", table);
    record.putMat("samples", samples_);
}

Gallery Gallery::read(const Record& record, int sampleLength)
{
    const Mat table = record.getMat("people", CV_32S, Record::kAnySize, 2);
    Gallery gallery;
    int photos = 0;
    for (int row = 0; row < table.rows; ++row)
    {
        const Person person{table.at<int>(row, 0), table.at<int>(row, 1)};
        if (person.photos < 1 || person.photos > face::kMaxPhotos - photos)
            refuseField("people", "has an impossible count of photos");
        photos += person.photos;
        gallery.addPerson(person);
    }
    gallery.samples_ = record.getMat("samples", CV_8S, photos, sampleLength);
    return gallery;
}

} // namespace cv::xface
