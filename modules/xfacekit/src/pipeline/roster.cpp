// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "roster.hpp"

#include <opencv2/core.hpp>

namespace xfacekit {

Roster::Roster(const std::vector<Person>& people)
{
    for (const Person& person : people)
    {
        people_.emplace(normalName(person.name), person);
        labels_.insert(person.label);
    }
}

std::optional<Person> Roster::find(const std::string& name) const
{
    const auto [first, last] = people_.equal_range(name);
    if (first == last)
        return std::nullopt;
    if (std::next(first) != last)
        CV_Error(cv::Error::StsBadArg, "the model has several people named \"" + name + "\"");
    return first->second;
}

void Roster::admit(const std::vector<NamedPhoto>& photos)
{
    for (const NamedPhoto& photo : photos)
        if (photo.label && labels_.count(*photo.label) == 0 && !find(photo.name))
            admit(photo.name, *photo.label);

    int next = labels_.empty() ? 0 : std::max(*labels_.rbegin(), 0);
    for (const NamedPhoto& photo : photos)
    {
        if (find(photo.name))
            continue;
        while (labels_.count(next) != 0)
            next = next == INT_MAX ? 0 : next + 1;
        admit(photo.name, next);
    }
}

void Roster::admit(const std::string& name, int label)
{
    people_.emplace(name, Person{name, label, 0});
    labels_.insert(label);
}

} // namespace xfacekit
