// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "roster.hpp"

#include <opencv2/core.hpp>

namespace xfacekit {

Roster::Roster(const std::vector<Person>& people)
{
    for (const Person& person : people)
        add(person);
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
    {
        if (!photo.label || find(photo.name))
            continue;
        const auto holder = byLabel_.find(*photo.label);
        if (holder == byLabel_.end())
            add({photo.name, *photo.label, 0});
        else if (!photo.named)
            CV_Error(cv::Error::StsBadArg, "the list gives label " + photo.name + " no name, and it is \"" +
                                               holder->second.name +
                                               "\" in the model; add that name or a new one");
    }

    int next = byLabel_.empty() ? 0 : std::max(byLabel_.rbegin()->first, 0);
    for (const NamedPhoto& photo : photos)
    {
        if (find(photo.name))
            continue;
        while (byLabel_.contains(next))
            next = next == INT_MAX ? 0 : next + 1;
        add({photo.name, next, 0});
    }
}

void Roster::add(const Person& person)
{
    people_.emplace(normalName(person.name), person);
    byLabel_.emplace(person.label, person);
}

} // namespace xfacekit
